import type { Root } from 'mdast';
import type { PluggableList } from 'unified';
import { type Diagnostic, messageOf, Refusal, warning } from '../../../model/diagnostic.ts';
import { refuseDenseMarkup } from '../dense-markup.ts';
import { tooDeep } from '../limits.ts';
import { Losses } from '../losses.ts';
import { linesOf } from '../source.ts';
import type { SourceLine } from '../draft.ts';
import { withoutCode } from './code-lines.ts';
import { readHeadingIds } from './heading-ids.ts';
import { inspectSource } from './inspect-source.ts';
import { joinMaths } from './maths-syntax.ts';
import { readMdx } from './mdx.ts';
import { tooDeepLine } from './nesting.ts';
import { parseInParts } from './parse-in-parts.ts';
import { parserFor } from './parser.ts';
import { keepStrayTags } from './stray-tags.ts';

/** All that remark gives, as plain data, since it may come from a sandbox. */
export interface MarkdownReading {
  markdown: Root;
  /** The source less its code and comments. */
  prose: string;
  /** The lines in a fence that is never closed. */
  skipped: SourceLine[];
  faults: Diagnostic[];
  diagnostics: Diagnostic[];
}

async function parse(file: string, source: string, plugins: PluggableList) {
  const diagnostics: Diagnostic[] = [];
  if (/\.mdx$/i.test(file)) {
    // Docusaurus names a heading with what MDX would take for an expression.
    const named = /^(#+ .*\s)\{(?:\/\* ?(#[^\s}]+) ?\*\/|(#[^\s}]+))\}$/gm;
    const text = source.replace(named, (all, start: string, inComment: string | undefined, id: string, at: number) =>
      withoutCode(linesOf(file, source.slice(0, at + 1))).at(-1)?.text ? `${start}\\{${inComment ?? id}}` : all,
    );
    const { remarkMdx } = await import('./mdx.bundle.ts');
    const parser = await parserFor(text, [remarkMdx, ...plugins]);
    try {
      return { ...parser, text, markdown: parser.parse(text, 0), diagnostics, isMdx: true };
    } catch (error) {
      const message = `This is not valid MDX, so it is read as Markdown: ${messageOf(error)}`;
      diagnostics.push(
        warning('lost-markup', message, 'Escape a plain < or { with a backslash.', {
          file,
          line: (error as { line?: number }).line ?? 1,
        }),
      );
    }
  }
  const parser = await parserFor(source, plugins);
  // A plugin's syntax may span any parts.
  const markdown = plugins.length > 0 ? parser.parse(source, 0) : parseInParts(source, parser.parse);
  return { ...parser, text: source, markdown, diagnostics, isMdx: false };
}

/** `plugins` are the project's code, and are given only in a sandbox. */
export async function readMarkdown(
  file: string,
  source: string,
  plugins: PluggableList = [],
): Promise<MarkdownReading> {
  const deep = tooDeepLine(source);
  if (deep) throw new Refusal(tooDeep({ file, line: deep }));
  refuseDenseMarkup(linesOf(file, source), withoutCode);

  const { markdown: parsed, processor, text, diagnostics, isMdx } = await parse(file, source, plugins);
  const { prose, skipped, faults } = inspectSource(parsed, file, text);
  if (source.includes('$$')) joinMaths(parsed);
  if (source.includes('<')) keepStrayTags(parsed);
  const markdown = plugins.length > 0 ? ((await processor.run(parsed, { path: file, value: text })) as Root) : parsed;
  const losses = new Losses();
  if (isMdx) readMdx(markdown, losses);
  readHeadingIds(markdown);
  return { markdown, prose, skipped, faults, diagnostics: [...diagnostics, ...losses.warnings(file, () => [])] };
}
