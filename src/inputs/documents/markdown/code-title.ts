import type { Element } from 'hast';
import type { Code } from 'mdast';
import { defaultHandlers, type State } from 'mdast-util-to-hast';

const TITLE = /(?:^|[\s{])title=(?:"([^"]*)"|'([^']*)'|([^\s}]+))/;

/** A fence's `title="…"` becomes an attribute, which is no part of a requirement's text. */
export function code(state: State, node: Code): Element {
  const block = defaultHandlers.code(state, node);
  const [, double, single, bare] = TITLE.exec(`${node.lang ?? ''} ${node.meta ?? ''}`) ?? [];
  const title = double ?? single ?? bare;
  const [content] = block.children;
  if (title && content?.type === 'element') content.properties.title = title;
  return block;
}
