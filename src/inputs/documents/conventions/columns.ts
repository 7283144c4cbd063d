import type { Element, Root } from 'hast';
import type { ConventionSetting } from '../../../model/config.ts';
import { type Diagnostic, warning } from '../../../model/diagnostic.ts';
import { didYouMean } from '../../../model/nearest.ts';
import type { SourceLine } from '../draft.ts';
import { childrenOf, elementsOf, plainText, rowsOf } from '../html/tree.ts';
import { isId, type Lookalike } from '../marker.ts';
import { type Convention, type Found, lineOf } from './convention.ts';
import { looksLikeId, table } from './table.ts';

type Columns = Extract<ConventionSetting, { table: unknown }>['table'];

const slugOf = (words: string) =>
  words
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+(?:\.\p{N}+)*/gu)
    ?.join('-') ?? '';

/** For each row, the cell in each column. A cell that spans stands in all that it covers. */
function gridOf(rows: Element[]): (Element | undefined)[][] {
  const grid = rows.map((): (Element | undefined)[] => []);
  for (const [top, row] of rows.entries()) {
    let left = 0;
    for (const cell of childrenOf(row, 'td', 'th')) {
      while (grid[top]?.[left]) left++;
      const width = Math.min(Number(cell.properties.colSpan) || 1, 100);
      for (const line of grid.slice(top, top + (Number(cell.properties.rowSpan) || 1))) {
        for (let column = left; column < left + width; column++) line[column] = cell;
      }
    }
  }
  return grid;
}

/** `1` under Level is `level-1`, and a tick under L1 is `l1`. */
function tagsOf(column: string, written: string): string[] {
  // An emoji often comes with an unseen mark that chooses its style.
  const value = written.replace(/\p{Variation_Selector}/gu, '');
  return /^[-–—−×✕✖✗✘❌❎☐□⬜🚫⛔]?$/u.test(value) ? [] : value.split(/[,;]/).map((one) => slugOf(`${column} ${one}`));
}

/** AsciiDoc may write a cell's span and style before its bar. */
const CELL_START = /(?:(?<!\S)[\d.+*<>^]*[adehlms]?)?\|/;
const DEMAND = /\b(?:must|shall|should)\b/i;

/** A blank line ends a Markdown table, and makes a paragraph of the rows after it. */
const strayRows = (tree: Root, lines: SourceLine[]): Lookalike[] =>
  elementsOf(tree)
    .flatMap(({ node: { tagName, position } }) =>
      tagName === 'p' && position ? lines.slice(position.start.line - 1, position.end.line) : [],
    )
    .flatMap((at) => {
      const key = /^[\s>]*\|\s*[*_`]*([^\s*`|]*\d[^\s*`|]*)[*`]*\s*\|/.exec(at.text)?.[1];
      const hint = 'It is in no table. Remove the blank line above it, or give it a header.';
      return key ? { at, key, hint, doubtful: true } : [];
    });

const HINT = 'Its ID cell must hold an ID and nothing else.';

/** Table rows, read by the headers of their columns. */
export const byColumns =
  (names: Columns): Convention =>
  (page) => {
    const { file, lines } = page;
    const plain = names.id === undefined ? table(page) : { found: [], lookalikes: [] };
    const found = new Map(plain.found.map((one): [Element, Found] => [one.element, one]));
    const known = new Set(plain.lookalikes.map(({ at }) => at));
    const lookalikes = [...plain.lookalikes, ...strayRows(page.tree, lines).filter(({ at }) => !known.has(at))];
    const [columns, diagnostics]: [string[], Diagnostic[]] = [[], []];
    let cursor = 0;
    const locate = (row: Element, words: string) => {
      const line = lineOf(row);
      const isIts = (text: string) =>
        ['|', CELL_START].some((bar) => text.split(bar).some((cell) => cell.replace(/[*_`]/g, '').trim() === words));
      const index = line
        ? line - 1
        : lines.findIndex(({ text }, at) => at >= cursor && text.includes(words) && isIts(text));
      cursor = Math.max(cursor, index);
      return lines[index] ?? { file, line: 1, text: words };
    };

    for (const { node } of elementsOf(page.tree).filter((one) => one.node.tagName === 'table')) {
      const rows = rowsOf(node);
      const [head = [], ...body] = gridOf(rows);
      const headers = Array.from(head, (cell) => (cell ? plainText(cell) : ''));
      columns.push(...headers.filter(Boolean));
      const indexOf = (name?: string) =>
        headers.findIndex((one) => one.toLowerCase() === name?.trim().normalize('NFC').toLowerCase());
      const absent = Object.values(names)
        .flat()
        .filter((name) => indexOf(name) < 0);
      const [idColumn, isNamed] = [names.id === undefined ? 0 : indexOf(names.id), indexOf(names.text) >= 0];
      if (idColumn < 0) {
        // Its header is worded otherwise, is missing, or stands below a row of title.
        const hasTheRest = isNamed && absent.length === 1;
        for (const row of rows) {
          const id = childrenOf(row, 'td', 'th').map(plainText).find(looksLikeId);
          if (!id || !(hasTheRest || DEMAND.test(childrenOf(row).map(plainText).join(' ')))) continue;
          const message = `This table has no column "${names.id}", so "${id}" and its other rows are not read as requirements.`;
          const hint = didYouMean(names.id ?? '', headers, 'If they are meant to be, add a convention for its header.');
          diagnostics.push(warning('unknown-column', message, hint, locate(row, id)));
          break;
        }
        continue;
      }

      for (const [index, cells] of body.entries()) {
        const [row, idCell] = [rows[index + 1] as Element, cells[idColumn]];
        const own = childrenOf(row, 'td', 'th');
        const id = idCell ? plainText(idCell).replace(/[:：]$/, '') : '';
        const [textCell, titleCell] = [cells[indexOf(names.text)], cells[indexOf(names.title)]];
        if (!found.has(row)) {
          const isMeant =
            names.id === undefined
              ? isNamed && absent.length === 0 && /\d/.test(id)
              : isNamed || names.text === undefined || looksLikeId(id);
          if (!isMeant || own.length < 2) continue;
          if (textCell && !plainText(textCell)) {
            // With no more than a title, it heads a group.
            if (id && own.some((cell) => cell !== idCell && cell !== titleCell && plainText(cell)))
              lookalikes.push({ at: locate(row, id), key: id, hint: `Its ${names.text} is empty.`, doubtful: true });
            continue;
          }
          const isSound = idCell && own.includes(idCell) && isId(id) && (names.id !== undefined || looksLikeId(id));
          lookalikes.push({ at: locate(row, id), key: id, hint: HINT, doubtful: true });
          if (!isSound) continue;
        }
        const tagged = (names.tags ?? []).flatMap((name) => {
          const cell = cells[indexOf(name)];
          return cell ? { cell, tags: tagsOf(name, plainText(cell)) } : [];
        });
        const isText = (cell: Element) =>
          textCell && own.includes(textCell)
            ? cell === textCell
            : cell !== titleCell && !tagged.some((one) => one.cell === cell);
        found.set(row, {
          id,
          marker: id,
          title: titleCell ? plainText(titleCell) : '',
          titleNode: titleCell,
          element: row,
          heading: idCell,
          aside: own.filter((cell) => cell !== idCell && !isText(cell)),
          line: lineOf(row),
          attributes: { tags: tagged.flatMap(({ tags }) => tags).join() },
        });
      }
      const first = rows.map((row) => found.get(row)).find(Boolean);
      if (!first) continue;
      for (const name of absent) {
        const hint = didYouMean(name, headers, 'Its rows are read without that column.');
        const at = locate(first.element, first.id);
        diagnostics.push(warning('unknown-column', `This table has no column "${name}".`, hint, at));
      }
    }
    return { found: [...found.values()], lookalikes, columns: [...new Set(columns)], diagnostics };
  };
