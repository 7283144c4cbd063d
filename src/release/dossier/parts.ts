import path from 'node:path';
import { encodePath, escapeHtml } from '../../model/escape.ts';
import { type Manifest, PACKED } from '../../model/pack.ts';
import { printable } from '../../outputs/wording/plain-text.ts';

/** Markup of Upheld's own. Any other value is users' text. */
export class Html {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

export type DossierContent = Html | string | number | false | undefined | DossierContent[];

function sourceOf(part: DossierContent): string {
  if (part instanceof Html) return part.source;
  if (Array.isArray(part)) return part.map(sourceOf).join('');
  return part === false || part === undefined ? '' : escapeHtml(printable(String(part)));
}

export const tags = (strings: TemplateStringsArray, ...parts: DossierContent[]): Html =>
  new Html(strings.map((text, index) => text.replace(/\n\s+/g, '\n') + sourceOf(parts[index])).join(''));

/** Each column has its share of the width, so that no content can push one off the page. */
export const table = (shares: Record<string, number>, rows: DossierContent[][]): DossierContent =>
  rows.length > 0 &&
  tags`<table>
    <thead><tr>${Object.entries(shares).map(([name, share]) => tags`<th scope="col" style="width:${share}%">${name}</th>`)}</tr></thead>
    <tbody>${rows.map((cells) => tags`<tr>${cells.map((cell) => tags`<td>${cell}</td>`)}</tr>\n`)}</tbody>
  </table>`;

export const list = (items: DossierContent[]): DossierContent =>
  items.length > 0 && tags`<ul>${items.map((item) => tags`<li>${item}</li>`)}</ul>`;

export const code = (text: string): Html => tags`<code>${text}</code>`;

const TONES: [RegExp, tone: string, shape: string][] = [
  [/^(pass|go|held|proven)$/, 'good', '✓'],
  [/^(partial|go-with-waivers)$/, 'partly', '◐'],
  [/^(fail|failed|failing|error|no-go)$/, 'bad', '✗'],
];

/** Shape, word and colour together, since a page may be printed in grey. */
export function badge(word: string, like = word): Html {
  const [, tone = 'open', shape = '○'] = TONES.find(([words]) => words.test(like)) ?? [];
  return tags`<b class="badge ${tone}"><span aria-hidden="true">${shape} </span>${word}</b>`;
}

export const anchorOf = (id: string): string => `r-${id}`;

export const linkTo = (id: string): Html => tags`<a href="#${encodeURIComponent(anchorOf(id))}">${id}</a>`;

/** Makes `label` a link to a file of the project, where the pack holds that file. */
type FileLink = (file: string, label?: DossierContent) => DossierContent;

export interface FileLinks {
  /** For what every pack holds: checks and sign-offs. */
  proof: FileLink;
  evidence: FileLink;
}

export function fileLinksOf({ withEvidence, leftOut }: Manifest): FileLinks {
  const absent = new Set(leftOut.map(({ file }) => file));
  const proof: FileLink = (file, label = code(file)) => {
    // A member of an archive is packed as its archive.
    const member = PACKED.project + path.posix.normalize(file.replace(/!\/.*/s, '')).normalize('NFC');
    return absent.has(member) ? label : tags`<a href="${encodePath(member)}">${label}</a>`;
  };
  return { proof, evidence: withEvidence ? proof : (file, label = code(file)) => label };
}

const BLOCK = /^(\|.*\|(?:\n\|.*\|)*|```\n[^]*?\n```)$/m;

/** More would not fit across a page, so such a table stays as lines, which wrap. */
const MOST_COLUMNS = 16;

function quotedTable(lines: string): DossierContent {
  const cellOf = (written: string) => {
    const [, columns = '1', rows = '1', text = ''] = /^(?:(\d+)\.(\d+)\+)?(.*)$/s.exec(written) ?? [];
    return { columns: Number(columns), rows, text: text.trim().replaceAll('\\|', '|') };
  };
  const grid = lines.split('\n').map((line) =>
    line
      .slice(1, -1)
      .split(/(?<!\\)\|/)
      .map(cellOf),
  );
  if (grid.some((cells) => cells.reduce((total, { columns }) => total + columns, 0) > MOST_COLUMNS))
    return tags`<div>${lines}</div>`;
  const rowOf = (cells: (typeof grid)[number]) =>
    cells.map(({ columns, rows, text }) => tags`<td colspan="${columns}" rowspan="${rows}">${text}</td>`);
  return tags`<table class="quoted">${grid.map((cells) => tags`<tr>${rowOf(cells)}</tr>`)}</table>`;
}

/** A requirement's text, with its tables and code blocks set as such. */
export function quotation(text: string): Html {
  const parts = text.split(BLOCK).map((part, index) => {
    if (index % 2 === 0) return part.replace(/^\n|\n$/g, '');
    return part.startsWith('`') ? tags`<pre>${code(part.slice(4, -4))}</pre>` : quotedTable(part);
  });
  return tags`<blockquote>${parts}</blockquote>`;
}
