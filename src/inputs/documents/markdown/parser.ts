import type { Root } from 'mdast';
import remarkParse from 'remark-parse';
import { type PluggableList, unified } from 'unified';
import { extensionsFor } from './extensions.ts';
import { mathsFromMarkdown, mathsSyntax } from './maths-syntax.ts';

/** Parses a stretch of a document, which starts at that offset. */
export type Parse = (text: string, start: number) => Root;

/** remark with the syntax that this source needs. */
export async function parserFor(source: string, plugins: PluggableList = []) {
  const pairs = await extensionsFor(source);
  let shift = 0;
  if (source.includes('$')) pairs.push([mathsSyntax(source, () => shift), mathsFromMarkdown]);
  const micromarkExtensions = pairs.map(([syntax]) => syntax);
  const fromMarkdownExtensions = pairs.map(([, tree]) => tree);
  const processor = unified().use(remarkParse).data({ micromarkExtensions, fromMarkdownExtensions });
  processor.use(plugins);
  const parse: Parse = (text, start) => {
    shift = start;
    return processor.parse(text);
  };
  return { parse, processor };
}
