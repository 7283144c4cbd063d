import type { Element, ElementContent } from 'hast';
import { element, elementsOf, isBlank, isElement, plainText, text, textOf } from '../html/tree.ts';

const STATUS = /^Status:\s*(approved|proposed|draft|rejected)\s*$/i;
const NEEDS = /^Needs:\s*(?:[A-Za-z]+\s*(?:,\s*[A-Za-z]+\s*)*)?$/;

/** The status that the lines of an item give it, in lower case. */
export const statusIn = (lines: string[]): string | undefined =>
  lines.flatMap((line) => STATUS.exec(line.trim())?.[1] ?? [])[0]?.toLowerCase();

/** The children of a paragraph, line by line. Each line keeps its line end. */
function linesOf({ children }: Element): ElementContent[][] {
  const lines: ElementContent[][] = [[]];
  for (const child of children) {
    const parts = child.type === 'text' && !child.data ? child.value.split(/(?<=\n)/).map(text) : [child];
    for (const part of parts) {
      lines.at(-1)?.push(part);
      if (part.type === 'text' && part.value.endsWith('\n')) lines.push([]);
    }
  }
  return lines;
}

const wordsOf = (line: ElementContent[]) => line.map(textOf).join('').trim();
const isField = (line: ElementContent[]) => STATUS.test(wordsOf(line)) || NEEDS.test(wordsOf(line));
const isListOfWords = (list: Element) =>
  list.children.every((item) => isBlank(item) || /^[A-Za-z]+$/.test(plainText(item)));

/** `Status:` and `Needs:` say how far the work is, not what is demanded. They stay on the page, and leave the text. */
export function setFieldsAside(item: Element): void {
  for (const { node, parent } of elementsOf(item)) {
    const lines = node.tagName === 'p' && /Status:|Needs:/i.test(textOf(node)) ? linesOf(node) : [];
    if (!lines.some(isField)) continue;
    const next = parent.children.slice(parent.children.indexOf(node) + 1).find((one) => !isBlank(one));
    if (wordsOf(lines.at(-1) ?? []) === 'Needs:' && isElement(next, 'ul') && isListOfWords(next)) {
      next.properties.className = ['generated'];
    }
    node.children = lines.flatMap((line) =>
      isField(line) ? element('span', { className: ['generated', 'item-field'] }, line) : line,
    );
  }
}
