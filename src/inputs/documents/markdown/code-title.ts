import type { Element } from 'hast';
import type { Code } from 'mdast';
import { defaultHandlers, type State } from 'mdast-util-to-hast';

/** `title="…"`, Nextra's `filename="…"`, or VitePress's `[…]`. With only digits, that names lines. */
const TITLE = /(?:^|[\s{])(?:title|filename)=(?:"([^"]*)"|'([^']*)'|([^\s}]+))|\s\[(?![\d\s,|:-]*\])([^[\]]+)\]$/;

/** A fence's title becomes an attribute, which is no part of a requirement's text. */
export function code(state: State, node: Code): Element {
  const block = defaultHandlers.code(state, node);
  const [, double, single, bare, bracketed] = TITLE.exec(`${node.lang ?? ''} ${node.meta ?? ''}`) ?? [];
  const title = double ?? single ?? bare ?? bracketed;
  const [content] = block.children;
  if (title && content?.type === 'element') content.properties.title = title;
  return block;
}
