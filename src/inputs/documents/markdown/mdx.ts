import type { Properties } from 'hast';
import type { Parents, RootContent } from 'mdast';
import type {} from 'remark-mdx';
import { isCallout } from '../html/admonition.ts';
import type { Losses } from '../losses.ts';

type Tag = Extract<RootContent, { type: 'mdxJsxFlowElement' | 'mdxJsxTextElement' }>;

const COMMENT = /^\s*(?:\/\*[^]*?\*\/\s*|\/\/.*\s*)*$/;
const HINT = 'Upheld runs no MDX. Write it as Markdown, or expand it with a remark plugin.';

const isComponent = (node: RootContent): node is Tag =>
  (node.type === 'mdxJsxFlowElement' || node.type === 'mdxJsxTextElement') && !/^[a-z][^.]*$/.test(node.name ?? '');

/** Those that are plain text, or one string or number in braces. */
const attributesOf = ({ attributes }: Tag): Record<string, string> =>
  Object.fromEntries(
    attributes.flatMap((one) => {
      if (one.type !== 'mdxJsxAttribute') return [];
      const value =
        typeof one.value === 'object' && one.value
          ? /^\s*(["'`]?)((?<=["'`])[^"'`]*|\d+)\1\s*$/.exec(one.value.value)?.[2]
          : (one.value ?? '');
      return typeof value === 'string' ? [[one.name, value]] : [];
    }),
  );

function convert(node: RootContent, losses: Losses): RootContent[] {
  const { position } = node;
  if (node.type === 'mdxjsEsm') return [];
  if (node.type === 'mdxFlowExpression' || node.type === 'mdxTextExpression') {
    if (COMMENT.test(node.value)) return [];
    losses.add(
      'expression',
      `{${node.value.trim().slice(0, 60)}} is shown as typed, as is any other expression.`,
      HINT,
      { node },
    );
    const typed = { type: 'text', value: `{${node.value}}`, position } as const;
    return [node.type === 'mdxTextExpression' ? typed : { type: 'paragraph', children: [typed], position }];
  }
  if (node.type === 'paragraph') {
    // A component that has a line to itself is a block.
    const parts: RootContent[] = node.children.filter((child) => child.type !== 'text' || child.value.trim());
    const blockOf = (tag: Tag): Tag => ({
      ...tag,
      type: 'mdxJsxFlowElement',
      children:
        tag.children.length > 0 ? [{ type: 'paragraph', children: tag.children as [], position: tag.position }] : [],
    });
    if (parts.length > 0 && parts.every(isComponent)) return parts.flatMap((tag) => convert(blockOf(tag), losses));
  }
  if ('children' in node) readMdx(node, losses);
  if (node.type !== 'mdxJsxFlowElement' && node.type !== 'mdxJsxTextElement') return [node];

  const { name, children } = node;
  const { className, class: classes = className, ...attributes } = attributesOf(node);
  const isBlock = node.type === 'mdxJsxFlowElement';
  if (name && !/^[A-Z]|\./.test(name)) {
    const hProperties: Properties = { ...attributes, className: classes?.split(/\s+/) };
    return [
      { type: isBlock ? 'callout' : 'emphasis', children, position, data: { hName: name, hProperties } } as RootContent,
    ];
  }
  const title = attributes.title ?? attributes.label ?? attributes.name ?? attributes.path;
  if (children.length === 0 && name)
    losses.add(`<${name}`, `<${name}> is not run, so what it would show is left out.`, HINT, { node });
  // A single word is most often a setting, such as an icon's name.
  const unshown = Object.entries(attributes).find(
    ([, value]) => /\p{L} \p{L}/u.test(value) && !(isBlock && value === title),
  );
  if (unshown) losses.add(`<${name}`, `<${name}> is not run, so its ${unshown[0]} is left out.`, HINT, { node });
  if (!isBlock) return children;
  const kind = /^(?:Aside|Callout|Admonition|Alert)$/.test(name ?? '')
    ? (attributes.type ?? 'note')
    : isCallout(name ?? '')
      ? name
      : undefined;
  return [{ type: 'callout', kind: kind ?? undefined, title, children, position }];
}

/** Turns MDX's nodes into Markdown's. A component shows its title and content; no code is run. */
export function readMdx(parent: Parents, losses: Losses): void {
  parent.children = parent.children.flatMap((node) => convert(node, losses)) as typeof parent.children;
}
