import type { Element, ElementContent, Parents, Root } from 'hast';
import { escapeHtml } from '../../../model/escape.ts';
import type { Draft, DraftSegment, Located, Reference } from '../draft.ts';
import type { Marked } from '../marker.ts';
import { parseAddress } from './address.ts';
import type { Slots } from './slots.ts';
import { childrenOf, element, firstChild, hasClass, headingDepth, isElement, isInline, text, textOf } from './tree.ts';

/** Elements whose content is phrasing only, so that a footer goes after them. */
const PHRASING_ONLY = /^(p|pre|h[1-6]|summary)$/;
const EMBEDDED_IMAGE = /^data:image\/[\w+.-]+[;,]/i;

interface Context {
  within?: number;
  inLink?: boolean;
  inHeading?: boolean;
  /** Collects the footers of inline requirements for the enclosing block. */
  footers: ElementContent[];
}

/** A row's footer needs room, which a last column such as a level does not have. */
const wordiestCell = (row: Element) =>
  childrenOf(row)
    .sort((a, b) => textOf(a).length - textOf(b).length)
    .at(-1);

/** Turns the tree into segments, with a slot for each part of a requirement and each reference into the project. */
export function renderBody(
  tree: Root,
  marked: Marked[],
  slots: Slots,
  locate: (node: Element, target: string) => Located,
): Pick<Draft, 'body' | 'references'> {
  const references: Reference[] = [];
  const indexes = new Map(marked.map((mark, index) => [mark.element, index]));
  const slot = (segment: DraftSegment) => text(slots.hold(segment));
  const refer = (node: Element, { path, fragment }: { path: string; fragment: string }, { within }: Context) => {
    const { file, line } = locate(node, fragment || path);
    const query = /^[^#]*?(\?[^#]*)/.exec(String(node.properties.href))?.[1];
    return references.push({ file, line, path, fragment, within, query }) - 1;
  };

  function link(node: Element, context: Context): ElementContent[] {
    const address = parseAddress(String(node.properties.href));
    if (address.kind === 'unsafe') node.properties.href = undefined;
    if (address.kind !== 'project' || 'dataFootnoteBackref' in node.properties) {
      if (address.kind === 'project') node.properties.href = `#${encodeURIComponent(address.fragment)}`;
      return [node];
    }
    const reference = refer(node, address, context);
    const content = hasClass(node, 'unlabelled')
      ? node.children.map((child) =>
          child.type === 'text' && child.value.startsWith('\0') ? child : slot({ slot: 'label', reference }),
        )
      : node.children;
    const { id, className } = node.properties;
    // MyST writes `[](target)` to show the target's title. An empty link in a heading is only its anchor.
    const isUnlabelled = content.length === 0 && !id && !className && !context.inHeading;
    if (isUnlabelled && (address.path || address.fragment)) content.push(slot({ slot: 'label', reference }));
    const whole = [slot({ slot: 'link', reference }), ...content, slot('</a>')];
    return id ? [element('span', { id }, whole)] : whole;
  }

  function image(node: Element, context: Context): ElementContent[] {
    const source = String(node.properties.src ?? '');
    const alt = String((node.properties.alt ??= ''));
    if (EMBEDDED_IMAGE.test(source)) return [node];
    const address = parseAddress(source);
    const { id } = node.properties;
    if (address.kind !== 'project') {
      // A page makes no request to a third party.
      const linked = address.kind === 'remote' && !context.inLink;
      return [element(linked ? 'a' : 'span', { id, href: linked ? source : undefined }, [text(alt || source)])];
    }
    const attributes = (['width', 'height', 'title', 'id'] as const)
      .map((name) => (node.properties[name] ? ` ${name}="${escapeHtml(String(node.properties[name]))}"` : ''))
      .join('');
    return [slot({ slot: 'image', reference: refer(node, { ...address, fragment: '' }, context), alt, attributes })];
  }

  function requirement(node: Element, index: number, context: Context): ElementContent[] {
    const tag = node.tagName as 'div' | 'section' | 'li' | 'tr' | 'span';
    const [header, footer] = [slot({ slot: 'header', index }), slot({ slot: 'footer', index })];
    const heading = marked[index]?.heading;
    const opening = firstChild(node);
    if (heading) heading.children.unshift(header);
    else (tag === 'li' && isElement(opening, 'p') ? opening : node).children.unshift(header);

    if (tag === 'span') context.footers.push(footer);
    else ((tag === 'tr' && wordiestCell(node)) || node).children.push(footer);
    return [slot({ slot: 'open', index, tag }), ...node.children, slot(`</${tag}>`)];
  }

  function render(node: Element, outer: Context): ElementContent[] {
    const index = indexes.get(node);
    const isLink = node.tagName === 'a' && node.properties.href !== undefined;
    const footers = isInline(node) ? outer.footers : [];
    const inHeading = outer.inHeading || headingDepth(node) > 0;
    renderChildren(node, { within: index ?? outer.within, inLink: outer.inLink || isLink, inHeading, footers });
    if (isLink) return link(node, outer);
    if (node.tagName === 'input') node.properties.ariaLabel = 'Done';
    if (node.tagName === 'img') return image(node, outer);
    if (PHRASING_ONLY.test(node.tagName)) return [node, ...footers];
    if (!isInline(node)) node.children.push(...footers);
    return index === undefined ? [node] : requirement(node, index, outer);
  }

  function renderChildren(parent: Parents, context: Context): void {
    const children = parent.children as ElementContent[];
    if (!children.some((child) => child.type === 'element')) return;
    const rendered: ElementContent[] = (parent.children = []);
    for (const child of children) {
      if (child.type !== 'element') rendered.push(child);
      else for (const node of render(child, context)) rendered.push(node);
    }
  }

  const footers: ElementContent[] = [];
  renderChildren(tree, { footers });
  tree.children.push(...footers);
  return { body: slots.serialise(tree), references };
}
