import type { SourceLine } from '../draft.ts';
import type { Losses } from '../losses.ts';
import { withoutCodeSpans } from '../markers/lookalikes.ts';

const TEMPLATES = [
  ['mdBook command', /(?<!\\)\{\{\s*#(?!(?:rustdoc_)?include\s+[^\s}]+\s*\}\})\w[^}]*\}\}/],
  ['Hugo shortcode', /\{\{[<%].*?[>%]\}\}/],
  ['template tag', /(?<!\{)\{%-?\s*\w.*?%\}/],
  ['MkDocs snippet', /^\s*-+8<-+(?:\s.*)?$/],
  ['callout', /^\s*(?::{3,}(?!\s*req)(?: +[a-z]|[a-z]+ +\p{L})|\/{3,} [a-z]+(?= \||\s*$)).*/u],
] as const;

/** What a site generator would have replaced. */
export function noteTemplates(lines: SourceLine[], losses: Losses): void {
  for (const { text, line } of lines) {
    if (!/\{[{%]|8<|:::|\/\/\//.test(text)) continue;
    for (const [kind, pattern] of TEMPLATES) {
      const written = pattern.exec(withoutCodeSpans(text))?.[0].trim().slice(0, 80);
      const node = { position: { start: { line } } };
      const hint = 'Write it as Markdown, or expand it with a remark plugin.';
      if (written) losses.add(kind, `This ${kind} is shown as typed: ${written}`, hint, { node });
    }
  }
}
