import { Refusal } from '../../model/diagnostic.ts';
import { refuseDenseMarkup } from '../dense-markup.ts';
import type { SourceLine } from '../draft.ts';
import { tooDeep } from '../limits.ts';
import { hasRequirementAttributes, markdownLookalike } from '../markers/lookalikes.ts';
import type { Lookalike, Parsed } from '../markers/marker.ts';
import { linesOf } from '../source.ts';
import { extensionsFor } from './extensions.ts';
import { groupRules } from './group-rules.ts';
import { inspectSource } from './inspect-source.ts';
import { tooDeepLine } from './nesting.ts';
import { parseInParts } from './parse-in-parts.ts';
import { keepStrayTags } from './stray-tags.ts';
import { toHtmlTree } from './to-html-tree.ts';

function lookalikeOf(at: SourceLine): Lookalike | [] {
  const hint = 'This is AsciiDoc. In Markdown, write :::requirement{id="the.id"} or r[the.id].';
  const foreign = at.text.includes('id=') && hasRequirementAttributes(at.text);
  return markdownLookalike(at) ?? (foreign ? { at, key: '', hint } : []);
}

export async function parseMarkdown(file: string, source: string): Promise<Parsed> {
  const deep = tooDeepLine(source);
  if (deep) throw new Refusal(tooDeep({ file, line: deep }));
  refuseDenseMarkup(linesOf(file, source));

  const markdown = parseInParts(source, await extensionsFor(source));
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
