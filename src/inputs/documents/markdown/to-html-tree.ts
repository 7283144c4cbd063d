import type { Element, ElementContent, Root as HtmlRoot } from 'hast';
import type { Blockquote, Html, Nodes, Root } from 'mdast';
import type { ContainerDirective } from 'mdast-util-directive';
import { defaultHandlers, type State, toHast } from 'mdast-util-to-hast';
import { toString } from 'mdast-util-to-string';
import { VFile } from 'vfile';
import { admonition, ADMONITIONS, isCallout } from '../html/admonition.ts';
import { sanitise } from '../html/sanitise.ts';
import { collapse, element, elementsOf, firstChild, hasClass, headingDepth, plainText, text } from '../html/tree.ts';
import type { Losses } from '../losses.ts';
import { END_MARK, takeEndMark } from '../markers/end-mark.ts';
import { type Marked, type Parsed, redeemTicket, ticket } from '../marker.ts';
import { code } from './code-title.ts';
import type { Callout, Maths, Rule, RuleGroup } from './own-nodes.ts';
import { readRule } from './rule-syntax.ts';

const ALERT = /^\[!(\p{L}[\p{L}\d _-]*)\][+-]?\s*/u;
/** The class of an alert's label as it was typed. */
const TYPED = `typed-${ticket(0)}`;

const lineOf = (node: Nodes) => node.position?.start.line ?? 1;

function blockquote(state: State, node: Blockquote): Element {
  const [paragraph] = node.children;
  const opening = paragraph?.type === 'paragraph' ? paragraph.children[0] : undefined;
  const [label, kind] = (opening?.type === 'text' && ALERT.exec(opening.value)) || [];
  if (opening?.type !== 'text' || !label || !kind) return defaultHandlers.blockquote(state, node);
  opening.value = opening.value.slice(label.length);
  const shown = admonition(kind, state.all(node));
  // A label of the author's own says something, so it is part of the text.
  const first = ADMONITIONS.includes(kind.toLowerCase())
    ? undefined
    : elementsOf(shown).find((one) => one.node.tagName === 'p');
  first?.node.children.unshift(element('span', { className: [TYPED], title: label }, []));
  return shown;
}

function callout(state: State, node: Callout): Element {
  const content = state.all(node);
  if (node.title) content.unshift(element('div', { className: ['title'] }, [text(node.title)]));
  if (node.kind) return admonition(node.kind, content);
  return state.applyData(node, element('div', { className: node.title ? ['panel'] : undefined }, content));
}

const maths = (_: State, { value }: Maths) => element('span', { className: ['maths'] }, [text(value)]);

/** Converts to HTML, and gives the requirements that directives and rules mark. */
export async function toHtmlTree(
  file: string,
  markdown: Root,
  losses: Losses,
  /** Its nodes may ask for any element, as those of MDX and of plugins do. */
  isForeign: boolean,
): Promise<Pick<Parsed, 'tree' | 'marked' | 'markerFaults'>> {
  const marks: Omit<Marked, 'element'>[] = [];
  let hasHtml = isForeign;
  const titles: Element[] = [];
  const mark = (found: Omit<Marked, 'element'>, tagName: string, children: ElementContent[]) =>
    element(tagName, { id: ticket(marks.push(found) - 1) }, [...children, element('span', { id: END_MARK }, [])]);

  function containerDirective(state: State, node: ContainerDirective): Element {
    const [first] = node.children;
    const label = first?.type === 'paragraph' && first.data?.directiveLabel ? first : undefined;
    const content = state.all({ ...node, children: node.children.slice(label ? 1 : 0) });
    if (node.name === 'requirement') {
      const entries = Object.entries(node.attributes ?? {}).map(([name, value]) => [name, value ?? '']);
      const { id = '', ...attributes } = Object.fromEntries(entries) as Record<string, string>;
      const at = { file, line: lineOf(node) };
      const titleNode = label && element('p', {}, state.all(label));
      if (titleNode && label.children.some(({ type }) => type === 'html')) titles.push(titleNode);
      return mark({ id, title: collapse(toString(label)), titleNode, attributes, at }, 'div', content);
    }
    if (label) content.unshift(element('div', { className: ['title'] }, state.all(label)));
    if (isCallout(node.name)) return admonition(node.name, content);
    // A list whose items carry their own labels, as the parts of a control do.
    const className = node.name === 'labelled' ? ['labelled'] : undefined;
    return state.applyData(node, element('div', { className }, content));
  }

  function ruleGroup(state: State, node: RuleGroup): Element {
    const found = { ...readRule(node.rule), title: '', at: { file, line: lineOf(node.rule) } };
    const content = state.all(node);
    return mark(found, node.inline ? 'span' : headingDepth(content[0]) ? 'section' : 'div', content);
  }

  function html(state: State, node: Html) {
    if (/^<!--(?:(?!-->)[^])*-->\s*$/.test(node.value)) return undefined;
    hasHtml = true;
    // HTML ignores the slash of `<a name="x" />`, and would put all that follows into the anchor.
    return defaultHandlers.html(state, {
      ...node,
      value: node.value.replace(/(<(a|span)\s[^<>]*[\s"'])\/>/gi, '$1></$2>'),
    });
  }

  const rule = (_: State, node: Rule) => text(node.value);
  const handlers = { blockquote, callout, code, containerDirective, html, maths, rule, ruleGroup };
  let tree = toHast(markdown, { allowDangerousHtml: true, handlers }) as HtmlRoot;
  if (hasHtml) {
    const { raw } = await import('hast-util-raw');
    // Without a file, the nodes lose their lines.
    tree = sanitise(raw(tree, { file: new VFile() }) as HtmlRoot, losses);
    for (const title of titles)
      Object.assign(title, sanitise(raw({ type: 'root', children: title.children }) as HtmlRoot), { type: 'element' });
  }

  const marked = elementsOf(tree).flatMap(({ node }) => {
    if (hasClass(node, TYPED)) {
      node.children = [{ type: 'text', value: '', data: { typed: String(node.properties.title) } }];
      node.properties = {};
    }
    const found = marks[redeemTicket(node) ?? -1];
    if (!found) return [];
    const opening = node.tagName === 'section' ? (firstChild(node) as Element) : undefined;
    const hasTags = found.titleNode && titles.includes(found.titleNode);
    if (found.titleNode && hasTags) [found.written, found.title] = [found.title, plainText(found.titleNode)];
    return Object.assign(found, { element: node }, opening && { heading: opening, title: plainText(opening) });
  });
  return { tree, marked, markerFaults: marked.toReversed().flatMap(takeEndMark) };
}
