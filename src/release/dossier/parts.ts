import path from 'node:path';
import { encodePath } from '../../model/escape.ts';
import { type Manifest, PACKED } from '../../model/pack.ts';
import { markup, type Markup, type Value } from '../../outputs/site/markup/markup.ts';

/** Each column has its share of the width, so that no content can push one off the page. */
export const table = (shares: Record<string, number>, rows: Value[][]): Value =>
  rows.length > 0 &&
  markup`<table>
    <thead><tr>${Object.entries(shares).map(([name, share]) => markup`<th scope="col" style="width:${share}%">${name}</th>`)}</tr></thead>
    <tbody>${rows.map((cells) => markup`<tr>${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>`)}</tbody>
  </table>`;

export const list = (items: Value[]): Value =>
  items.length > 0 && markup`<ul>${items.map((item) => markup`<li>${item}</li>`)}</ul>`;

export const code = (text: string): Markup => markup`<code>${text}</code>`;

const TONES: [RegExp, tone: string, shape: string][] = [
  [/^(pass|go|held|proven)$/, 'good', '✓'],
  [/^(partial|go-with-waivers)$/, 'partly', '◐'],
  [/^(fail|failed|failing|error|no-go)$/, 'bad', '✗'],
];

/** Shape, word and colour together, since a page may be printed in grey. */
export function badge(word: string, like = word): Markup {
  const [, tone = 'open', shape = '○'] = TONES.find(([words]) => words.test(like)) ?? [];
  return markup`<b class="badge ${tone}"><span aria-hidden="true">${shape} </span>${word}</b>`;
}

export const anchorOf = (id: string): string => `r-${id}`;

export const linkTo = (id: string): Markup => markup`<a href="#${encodeURIComponent(anchorOf(id))}">${id}</a>`;

/** Makes `label` a link to a file of the project, where the pack holds that file. */
type FileLink = (file: string, label?: Value) => Value;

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
    return absent.has(member) ? label : markup`<a href="${encodePath(member)}">${label}</a>`;
  };
  return { proof, evidence: withEvidence ? proof : (file, label = code(file)) => label };
}

const BLOCK = /^(\|.*\|(?:\n\|.*\|)*|```\n[^]*?\n```)$/m;

/** More would not fit across a page, so such a table stays as lines, which wrap. */
const MOST_COLUMNS = 16;

function quotedTable(lines: string): Value {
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
    return markup`<div>${lines}</div>`;
  const rowOf = (cells: (typeof grid)[number]) =>
    cells.map(({ columns, rows, text }) => markup`<td colspan="${columns}" rowspan="${rows}">${text}</td>`);
  return markup`<table class="quoted">${grid.map((cells) => markup`<tr>${rowOf(cells)}</tr>`)}</table>`;
}

/** A requirement's text, with its tables and code blocks set as such. */
export function quotation(text: string): Markup {
  const parts = text.split(BLOCK).map((part, index) => {
    if (index % 2 === 0) return part.replace(/^\n|\n$/g, '');
    return part.startsWith('`') ? markup`<pre>${code(part.slice(4, -4))}</pre>` : quotedTable(part);
  });
  return markup`<blockquote>${parts}</blockquote>`;
}
