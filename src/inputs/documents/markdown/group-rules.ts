import type { BlockContent, Heading, Nodes, Paragraph, Parent, PhrasingContent, RootContent } from 'mdast';
import { toString } from 'mdast-util-to-string';
import { INTRODUCES } from '../markers/introduced.ts';
import { isDisplayMaths } from './maths-syntax.ts';
import type { Rule, RuleGroup } from './own-nodes.ts';
import { HOLDS_BLOCKS } from './stray-tags.ts';

const INTRODUCED = new Set(['list', 'code', 'table']);

const canBeIntroduced = (node: RootContent | undefined) =>
  INTRODUCED.has(node?.type ?? '') || (node?.type === 'paragraph' && isDisplayMaths(node.children[0]));
const isRule = (node: Nodes | undefined): node is Rule => node?.type === 'rule';
const isInvisible = (node: Nodes) =>
  node.type === 'definition' ||
  node.type === 'footnoteDefinition' ||
  (node.type === 'html' && /^<!--/.test(node.value));
const isSpace = (node: Nodes) => node.type === 'break' || (node.type === 'text' && node.value.trim() === '');
const group = (rule: Rule, children: RootContent[]): RuleGroup => ({ type: 'ruleGroup', rule, children });

/** A rule interrupts its paragraph, as a block would. */
function splitAtRules(block: Paragraph | Heading): RootContent[] {
  const parts: RootContent[] = [];
  let run: PhrasingContent[] = [];
  const close = () => {
    const start = run.findIndex((node) => !isSpace(node));
    if (start >= 0) parts.push({ ...block, children: run.slice(start) });
    run = [];
  };
  for (const child of block.children) {
    if (isRule(child)) {
      close();
      parts.push(child);
    } else run.push(child);
  }
  close();
  return parts;
}

/** Makes rules blocks. One that ends a list item or a quote was meant for what follows, and moves out. */
function liftRules(parent: Parent): void {
  parent.children = parent.children.flatMap((node): RootContent[] => {
    if (node.type === 'paragraph' || node.type === 'heading')
      return node.children.some(isRule) ? splitAtRules(node) : [node];
    if (node.type === 'table') {
      // A rule that opens its line is not in a cell: the blank line after the table is missing.
      for (const row of node.children) {
        for (const cell of row.children) {
          const [rule, ...rest] = cell.children;
          if (!isRule(rule) || rule.position?.start.offset === row.position?.start.offset) continue;
          (cell as Parent).children = [{ ...group(rule, rest), inline: true }];
        }
      }
    }
    if (node.type !== 'list' && !HOLDS_BLOCKS.has(node.type)) return [node];
    const { children } = (liftRules(node as Parent), node as Parent);
    const last = children.at(-1);
    const escapes = isRule(last) && children.length > 1 && node.type !== 'containerDirective';
    return escapes ? [node, ...children.splice(-1)] : [node];
  });
}

/** How many of `blocks`, from `start`, a rule covers. */
function reach(blocks: RootContent[], start: number, wholeQuote: boolean): number {
  let end = start;
  for (let next; (next = blocks[end]) && isInvisible(next);) end++;
  const first = blocks[end];
  if (!first || isRule(first)) return end - start;
  end++;
  if (wholeQuote || first.type === 'heading') {
    const closes = (node: RootContent) =>
      isRule(node) || (!wholeQuote && node.type === 'heading' && node.depth <= (first as Heading).depth);
    for (let next; (next = blocks[end]) && !closes(next);) end++;
  } else if (first.type === 'paragraph' && canBeIntroduced(blocks[end])) {
    if (INTRODUCES.test(toString(first))) end++;
  }
  return end - start;
}

function groupBlocks(parent: Parent): void {
  const blocks = parent.children;
  const wholeQuote = parent.type === 'blockquote' && isRule(blocks[0]);
  const grouped: RootContent[] = [];
  for (let index = 0, node; (node = blocks[index]); index++) {
    if (!isRule(node)) {
      grouped.push(node);
      continue;
    }
    const covered = blocks.slice(index + 1, index + 1 + reach(blocks, index + 1, wholeQuote));
    const [item] = covered;
    index += covered.length;
    if (item?.type === 'listItem') {
      groupBlocks(item);
      grouped.push({ ...item, children: [group(node, item.children) as unknown as BlockContent] });
    } else grouped.push(group(node, covered));
  }
  const descend = (nodes: RootContent[]): RootContent[] =>
    nodes.flatMap((node) => {
      if (node.type === 'ruleGroup') node.children = descend(node.children);
      if (node.type !== 'list' && !HOLDS_BLOCKS.has(node.type)) return node;
      const opened = node.type === 'blockquote' && isRule(node.children[0]);
      groupBlocks(node as Parent);
      // The quote only marked the requirement's extent.
      return opened ? node.children : node;
    });
  parent.children = descend(grouped);
}

/** Puts each `r[id]` together with what it covers. */
export function groupRules(tree: Parent): void {
  liftRules(tree);
  groupBlocks(tree);
}
