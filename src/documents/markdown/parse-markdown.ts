import { fromMarkdown } from 'mdast-util-from-markdown';
import { Refusal } from '../../model/diagnostic.ts';
import type { SourceLine } from '../draft.ts';
import { LIMITS, tooDeep } from '../limits.ts';
import { hasRequirementAttributes, markdownLookalike } from '../markers/lookalikes.ts';
import type { Lookalike, Parsed } from '../markers/marker.ts';
import { extensionsFor } from './extensions.ts';
import { groupRules } from './group-rules.ts';
import { inspectSource } from './inspect-source.ts';
import { keepStrayTags } from './stray-tags.ts';
import { toHtmlTree } from './to-html-tree.ts';

/** The parser takes quadratic time over deep nesting, so that is refused before it starts. */
const TOO_DEEP = new RegExp(
  [
    String.raw`^(?: {0,3}(?:>|[-*+] |\d{1,9}[.)] )){${LIMITS.nesting + 1}}(?![-* ]*$)`,
    String.raw`^ {${LIMITS.nesting * 4},}[-*+] `,
    String.raw`\[{${LIMITS.nesting + 1}}`,
  ].join('|'),
  'm',
);

function lookalikeOf(at: SourceLine): Lookalike | [] {
  const hint = 'This is AsciiDoc. In Markdown, write :::requirement{id="the.id"} or r[the.id].';
  const foreign = at.text.includes('id=') && hasRequirementAttributes(at.text);
  return markdownLookalike(at) ?? (foreign ? { at, key: '', hint } : []);
}

export async function parseMarkdown(file: string, source: string): Promise<Parsed> {
  const deep = TOO_DEEP.exec(source);
  if (deep) throw new Refusal(tooDeep({ file, line: source.slice(0, deep.index).split('\n').length }));

  const markdown = fromMarkdown(source, await extensionsFor(source));
  const { prose, faults } = inspectSource(markdown, file, source);
  if (source.includes('<')) keepStrayTags(markdown);
  if (source.includes('r[')) groupRules(markdown);
  const { tree, marked, markerFaults } = await toHtmlTree(file, markdown);
  const lines = prose.split('\n').map((text, index) => ({ file, line: index + 1, text }));
  const claimed = new Set(marked.map(({ at }) => at.line));
  return {
    tree,
    lines,
    marked,
    lookalikes: lines.filter(({ line }) => !claimed.has(line)).flatMap(lookalikeOf),
    locate: (node) => ({ file, line: node.position?.start.line ?? 1 }),
    markerFaults: [...faults, ...markerFaults],
    diagnostics: [],
  };
}
