import type { Heading, Nodes, PhrasingContent, RootContent } from 'mdast';
import { type ContainerDirective, directiveToMarkdown } from 'mdast-util-directive';
import { gfmAutolinkLiteralToMarkdown } from 'mdast-util-gfm-autolink-literal';
import { gfmStrikethroughToMarkdown } from 'mdast-util-gfm-strikethrough';
import { gfmTableToMarkdown } from 'mdast-util-gfm-table';
import { type Options, toMarkdown } from 'mdast-util-to-markdown';
import { toString } from 'mdast-util-to-string';
import { encodeFragment } from '../../inputs/documents/linking/requirements.ts';
import { asId, asTag, type Catalogue, type CataloguePage, type Control, type Entry } from './catalogue.ts';
import { bullets, note, opening, paragraph, strong, words } from './prose.ts';

const MENTION = /\{\{([^{}\s]+)\}\}/g;
/** Names that the site, the licence or Windows has a use for. */
const RESERVED =
  /^(?:index$|readme$|licen[cs]e|unlicense|copying|copyright|notice|(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))/;

const STYLE: Options = {
  bullet: '-',
  resourceLink: true,
  extensions: [
    directiveToMarkdown({ preferShortcut: false }),
    gfmAutolinkLiteralToMarkdown(),
    gfmStrikethroughToMarkdown(),
    gfmTableToMarkdown({ tablePipeAlign: false }),
  ],
  // What Upheld reads beyond CommonMark: directives, maths, strikes, callouts, includes and templates.
  unsafe: [
    { character: ':', after: ':' },
    { character: ':', before: ':' },
    // A bare address would take the backslashes of the signs after it as its own.
    { character: ':', after: '//', inConstruct: 'containerDirectiveLabel' },
    { character: '.', before: '[Ww]{3}', inConstruct: 'containerDirectiveLabel' },
    { character: '$' },
    { character: '~' },
    { character: '!', after: '!' },
    { character: '?', after: '\\?' },
    { character: '%', before: '\\{' },
    { character: '/', atBreak: true },
    { character: '{', after: '\\{?\\s*[#%<:]' },
  ],
};

/** Where each control, group and heading is shown, by its ID in the catalogue. */
type Addresses = Map<string, string>;

const anchorOf = (entry: Entry & { kind: 'heading' }) =>
  asId(entry.id ?? '') || asTag(toString(entry.title)) || 'section';

function fileNames(pages: CataloguePage[]): Map<CataloguePage, string> {
  const taken = new Set<string>();
  return new Map(
    pages.map((page) => {
      const slug = asTag(asTag(page.name).slice(0, 60)) || 'group';
      const wanted = RESERVED.test(slug) ? `group-${slug}` : slug;
      let name = wanted;
      for (let count = 2; taken.has(name); count++) name = `${wanted}-${count}`;
      taken.add(name);
      return [page, `${name}.md`];
    }),
  );
}

function addressesOf(files: Map<CataloguePage, string>): Addresses {
  const addresses: Addresses = new Map([...files].map(([{ name }, file]) => [name, file]));
  for (const [{ entries }, file] of files) {
    for (const entry of entries) {
      if (entry.kind === 'heading' && entry.id) addresses.set(entry.id, `${file}#${encodeFragment(anchorOf(entry))}`);
      if (entry.kind === 'control' && !entry.withdrawn)
        addresses.set(entry.id, `${file}#${encodeFragment(asId(entry.id))}`);
    }
  }
  return addresses;
}

/** A link within the catalogue that has no address leaves its words. */
function withAddresses<Node extends Nodes>(nodes: Node[], addresses?: Addresses): Node[] {
  return nodes.flatMap((node): Node[] => {
    if (!('children' in node)) return [node];
    const children = withAddresses<Nodes>(node.children, addresses);
    if (node.type !== 'link' || !node.url.startsWith('#')) return [{ ...node, children }];
    const url = addresses?.get(node.url.slice(1));
    return url ? [{ ...node, url, children }] : (children as Node[]);
  });
}

/** Its own anchor comes last, so that no words of the title are taken for one. */
const heading = (depth: number, title: PhrasingContent[], anchor: string): Heading => ({
  type: 'heading',
  depth: Math.min(depth, 6) as Heading['depth'],
  children: [...withAddresses(title), { type: 'html', value: ` {#${anchor}}` }],
});

const wordsOf = (nodes: Nodes[]): string[] =>
  nodes.flatMap((node) => ('children' in node ? wordsOf(node.children) : toString(node).trim() || []));

function withdrawnControl({ id, title, statement, withdrawn = '' }: Control): RootContent[] {
  const shown = toString(title);
  const isLabelled = asId(shown).toLowerCase().startsWith(asId(id).toLowerCase());
  const name = strong(...(isLabelled ? title : [words(shown ? `${id} ` : id), ...title]));
  const state = words(` [${withdrawn.replace(/^./, (first) => first.toUpperCase())}]`);
  const text = wordsOf(statement).join(' ');
  // What is left of its text is either a note on where it went, or the demand that no longer holds.
  const isDemand = /\b(?:must|shall|required)\b/i.test(text);
  return opening([name, state], isDemand ? [paragraph({ type: 'delete', children: [words(text)] })] : statement);
}

/** The statement has no link into the catalogue, so that its hash does not depend on where another control lies. */
function requirement({ id, title, statement, isSummary, parents, tags }: Control): ContainerDirective {
  // The library escapes markup only inside a paragraph, and takes a label's own away.
  const label = { type: 'paragraph', children: [paragraph(...withAddresses(title))], data: { directiveLabel: true } };
  return {
    type: 'containerDirective',
    name: 'requirement',
    attributes: {
      id: asId(id),
      ...(parents.length > 0 && { refines: parents.map(asId).join(', ') }),
      ...(tags.length > 0 && { tags: [...new Set(tags)].join(', ') }),
      ...(!isSummary && { clauses: 'all' }),
    },
    children: [...(title.length > 0 ? [label] : []), ...withAddresses(statement)] as ContainerDirective['children'],
  };
}

function blocksOf(entry: Entry, addresses: Addresses): RootContent[] {
  if (entry.kind === 'heading') return [heading(entry.depth, entry.title, anchorOf(entry))];
  if (entry.kind === 'prose') return withAddresses(entry.content, addresses);
  if (!entry.withdrawn) return [requirement(entry)];
  return [{ type: 'blockquote', children: withAddresses(withdrawnControl(entry), addresses) } as RootContent];
}

/** Declares the blanks that the text has, and those that their labels name. */
function frontMatter(order: number, text: string, blanks: Map<string, string>): string {
  const namesIn = (source: string) => [...source.matchAll(MENTION)].map(([, name = '']) => name.replaceAll('\\', ''));
  const names = new Set(namesIn(text));
  for (const name of names) for (const inner of namesIn(blanks.get(name) ?? '')) names.add(inner);
  // An include would be expanded even here.
  const quoted = (label: string) => JSON.stringify(label).replace(/\{(?=\{\s*#)/g, '\\u007b');
  const lines = [...names].flatMap((name) =>
    blanks.has(name) ? `  ${quoted(name)}: ${quoted(blanks.get(name) ?? '')}` : [],
  );
  return ['---', `order: ${order}`, ...(lines.length > 0 ? ['parameters:', ...lines] : []), '---', '', ''].join('\n');
}

/** The catalogue as Markdown files: a page for each group, and `index.md`, which lists them. */
export function writePages({ title, introduction = [], pages, blanks = new Map() }: Catalogue): Map<string, string> {
  const files = fileNames(pages);
  const addresses = addressesOf(files);
  function write(order: number, pageTitle: PhrasingContent[], blocks: RootContent[]): string {
    const text = toMarkdown({ type: 'root', children: [heading(1, pageTitle, 'top'), ...blocks] }, STYLE);
    return frontMatter(order, text, blanks) + text;
  }
  const contents = [...files].map(([page, url]) => [
    paragraph({ type: 'link', url, children: [words(toString(page.title))] }),
  ]);
  const index = [...note('Contents', [bullets(contents)]), ...withAddresses(introduction, addresses)];
  const texts = new Map([['index.md', write(0, title, index)]]);
  for (const [page, file] of files) {
    const blocks = page.entries.flatMap((entry) => blocksOf(entry, addresses));
    texts.set(file, write(texts.size, page.title, blocks));
  }
  return texts;
}
