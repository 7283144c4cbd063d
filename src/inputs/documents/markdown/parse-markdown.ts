import type { SourceLine } from '../draft.ts';
import type { Losses } from '../losses.ts';
import { hasRequirementAttributes, markdownLookalike } from '../markers/lookalikes.ts';
import type { Lookalike, Parsed } from '../marker.ts';
import { linesOf } from '../source.ts';
import { groupRules } from './group-rules.ts';
import { type MarkdownReading, readMarkdown } from './read-markdown.ts';
import { toHtmlTree } from './to-html-tree.ts';
import { noteTemplates } from './unexpanded.ts';

function lookalikeOf(at: SourceLine): Lookalike | [] {
  const hint = 'This is AsciiDoc. In Markdown, write :::requirement{id="the.id"} or r[the.id].';
  const foreign = at.text.includes('id=') && hasRequirementAttributes(at.text);
  return markdownLookalike(at) ?? (foreign ? { at, key: '', hint } : []);
}

/** `extended` is what a sandbox read with the project's plugins. */
export async function parseMarkdown(
  file: string,
  source: string,
  losses: Losses,
  extended?: MarkdownReading,
): Promise<Parsed> {
  const { markdown, prose, skipped, faults, diagnostics } = extended ?? (await readMarkdown(file, source));
  if (extended || source.includes('r[')) groupRules(markdown);
  const { tree, marked, markerFaults } = await toHtmlTree(file, markdown, losses, !!extended || /\.mdx$/i.test(file));
  const lines = prose.split('\n').map((text, index) => ({ file, line: index + 1, text }));
  if (!extended) noteTemplates(lines, losses);
  const claimed = new Set(marked.map(({ at }) => at.line));
  return {
    tree,
    lines,
    skipped,
    marked,
    lookalikes: lines.filter(({ line }) => !claimed.has(line)).flatMap(lookalikeOf),
    locate: (node) => ({ file, line: node.position?.start.line ?? 1 }),
    markerFaults: [...faults, ...markerFaults],
    allLines: () => linesOf(file, source),
    diagnostics,
  };
}
