import type { List, ListItem, Paragraph, PhrasingContent, RootContent } from 'mdast';
import type { ContainerDirective } from 'mdast-util-directive';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { toString } from 'mdast-util-to-string';
import { gfmTable } from 'micromark-extension-gfm-table';
import { refuseDenseMarkup } from '../../inputs/documents/dense-markup.ts';
import { tooDeep } from '../../inputs/documents/limits.ts';
import { tooDeepLine } from '../../inputs/documents/markdown/nesting.ts';
import { linesOf } from '../../inputs/documents/source.ts';
import { diagnosticsOf, Refusal } from '../../model/diagnostic.ts';
import type { Field } from './field.ts';

const HAS_MARKUP = /[\n\\`*_[<&]|^[-+>#\d~]/;
const BULLET = /^\s*[-*•·▪]\s+/;
/** Such as `a.`, `2)` or `(iv)`. */
const LABEL = /^\s*\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)]\s+\S/i;
/** Upheld reads these even in code. */
const ACTS_IN_CODE = /:::|\{\{/;

export const words = (value: string): PhrasingContent => ({ type: 'text', value: value.replace(/[\s\p{Cc}]+/gu, ' ') });
export const paragraph = (...children: PhrasingContent[]): Paragraph => ({ type: 'paragraph', children });
export const strong = (...children: PhrasingContent[]): PhrasingContent => ({ type: 'strong', children });

export const bullets = (items: RootContent[][]): List => ({
  type: 'list',
  spread: false,
  children: items.map((children) => ({ type: 'listItem', spread: false, children }) as ListItem),
});

/** Adds an item to the list that ends these blocks, or to a new one. An item with a label of its own gets no bullet. */
export function addItem(blocks: RootContent[], item: RootContent[], hasLabel: boolean): void {
  const last = blocks.at(-1);
  const open = last?.type === 'containerDirective' ? last.children[0] : last;
  const list = bullets([item]);
  const labelled: ContainerDirective = { type: 'containerDirective', name: 'labelled', children: [list] };
  if (open?.type === 'list' && hasLabel === (open !== last)) open.children.push(...list.children);
  else blocks.push(hasLabel ? labelled : list);
}

export const joined = (items: PhrasingContent[][]): PhrasingContent[] =>
  items.flatMap((item, index) => (index === 0 ? item : [words(', '), ...item]));

/** Only a web or mail address, or a place in the catalogue, stays a link. */
export function linked(url: string, children: PhrasingContent[]): PhrasingContent[] {
  return /^(?:https?:\/\/|mailto:|#)\S+$/i.test(url) ? [{ type: 'link', url, children }] : children;
}

/** Puts the words at the start of the first paragraph. */
export function opening(lead: PhrasingContent[], [first, ...rest]: RootContent[]): RootContent[] {
  if (first?.type === 'paragraph') return [paragraph(...lead, words(' '), ...first.children), ...rest];
  return [paragraph(...lead), ...(first ? [first] : []), ...rest];
}

/** Such as "**Guidance:** …". Nothing, where there is no content. */
export const note = (label: string, content: RootContent[]): RootContent[] =>
  content.length > 0 ? opening([strong(words(`${label.replace(/:$/, '')}:`))], content) : [];

/** Keeps emphasis, lists, tables, code and links. Whatever else the source holds is shown as it was typed. */
function harmless(node: RootContent, source: string, isBlock: boolean): RootContent[] {
  const asText = (text: string) => [isBlock ? paragraph(words(text)) : words(text)];
  const inner = (areBlocks: boolean) =>
    ('children' in node ? node.children : []).flatMap((child) => harmless(child, source, areBlocks));
  switch (node.type) {
    case 'text':
    case 'html':
      return asText(node.value);
    case 'code':
      // Words after the fence would be lost as the name of a language.
      if (node.meta || !node.value) return asText(source.slice(node.position?.start.offset, node.position?.end.offset));
      return ACTS_IN_CODE.test(node.value) ? asText(node.value) : [{ type: 'code', value: node.value }];
    case 'inlineCode':
      return ACTS_IN_CODE.test(node.value) ? asText(node.value) : [{ ...node, value: node.value.replace(/\s+/g, ' ') }];
    case 'link':
      return linked(node.url, inner(false) as PhrasingContent[]);
    case 'image':
      return linked(node.url, [words(node.alt || node.url)]);
    case 'heading':
      return [paragraph(strong(...(inner(false) as PhrasingContent[])))];
    case 'blockquote':
      return inner(true);
    case 'list':
    case 'listItem':
      return [{ ...node, children: inner(true) } as RootContent];
    case 'paragraph':
    case 'emphasis':
    case 'strong':
    case 'table':
    case 'tableRow':
    case 'tableCell':
      return [{ ...node, children: inner(false) } as RootContent];
    case 'break':
      return [node];
    default:
      return asText(source.slice(node.position?.start.offset, node.position?.end.offset));
  }
}

function refuseCostly(text: string, field: Field): void {
  try {
    if (tooDeepLine(text)) throw new Refusal(tooDeep({}));
    refuseDenseMarkup(linesOf('', text), (lines) => lines);
  } catch (error) {
    throw new Refusal(...diagnosticsOf(error).map((fault) => ({ ...fault, ...field.place() })));
  }
}

/** A text in Markdown, which OSCAL and Gemara use for prose. `text` stands in for what the field holds. */
export function markdownIn(field: Field, text = field.text()): RootContent[] {
  if (!HAS_MARKUP.test(text)) return text ? [paragraph(words(text))] : [];
  refuseCostly(text, field);
  const tables = text.includes('|') ? { extensions: [gfmTable()], mdastExtensions: [gfmTableFromMarkdown()] } : {};
  return fromMarkdown(text, tables).children.flatMap((node) => harmless(node, text, true));
}

/** The same for a title, which is one line. */
export function titleIn(field: Field, text = field.text()): PhrasingContent[] {
  const line = text.replace(/\s+/g, ' ');
  const [only, ...others] = markdownIn(field, line);
  if (only?.type === 'paragraph' && others.length === 0 && toString(only)) return only.children;
  return line ? [words(line)] : [];
}

/** A cell of a spreadsheet has no markup, but it has line breaks, and typed bullets and labels. */
export function plainProse(cell: string): RootContent[] {
  const blocks: RootContent[] = [];
  let isOpen = false;
  for (const line of cell.split('\n')) {
    const last = isOpen ? blocks.at(-1) : undefined;
    const text = words(line.replace(BULLET, '').trim());
    isOpen = line.trim() !== '';
    if (!isOpen) continue;
    if (BULLET.test(line) || LABEL.test(line)) addItem(blocks, [paragraph(text)], LABEL.test(line));
    else if (last?.type === 'paragraph') last.children.push({ type: 'break' }, text);
    else blocks.push(paragraph(text));
  }
  return blocks;
}
