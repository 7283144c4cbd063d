import type { PhrasingContent, RootContent } from 'mdast';
import { groupBy } from '../../model/group-by.ts';
import { asTag, type Catalogue, type CataloguePage, type Entry, isLevel, isWithdrawn } from './catalogue.ts';
import type { Field } from './field.ts';
import { OscalParameters } from './oscal-parameters.ts';
import { addItem, joined, linked, markdownIn, note, opening, paragraph, titleIn, words } from './prose.ts';

/** The parts that explain a control, and demand nothing. */
const EXPLAINS = /^(?:guidance|overview|information|instruction|example|discussion|note)s?$/;
const LINK_LABELS = new Map(Object.entries({ related: 'Related controls', reference: 'References' }));
const UUID = /^#[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

interface Context {
  parameters: OscalParameters;
  /** What a link to `#ID` shows, and where it leads. */
  targets: Map<string, { label: string; url: string }>;
  hasBackMatter: boolean;
  hasAssessments: boolean;
}

const nameOf = (field: Field) => field.get('name').text();
const asLabel = (name: string) => name.replace(/[-_]/g, ' ').replace(/^./, (first) => first.toUpperCase());

/** A plain property comes before one of a class, such as a zero-padded label. */
function propOf(holder: Field, name: string): string {
  const props = holder.props(name);
  return (props.find((prop) => !prop.get('class').exists) ?? props[0])?.get('value').text() ?? '';
}

/** A link to a resource of the back matter leads to that resource's address. */
function textOf(field: Field, { parameters, targets }: Context): string {
  const addressOf = (id: string) =>
    (targets.get(id)?.url ?? `#${id}`).replace(
      /[\s()<>]/g,
      (sign) => `%${sign.charCodeAt(0).toString(16).padStart(2, '0')}`,
    );
  return parameters.insertInto(field.text()).replace(/\]\(#([^()\s]+)\)/g, (_, id: string) => `](${addressOf(id)})`);
}

function titleOf(holder: Field, context: Context): PhrasingContent[] {
  const label = propOf(holder, 'label');
  const title = titleIn(holder.get('title'), textOf(holder.get('title'), context));
  return label && !holder.get('title').text().startsWith(label) ? [words(`${label} `), ...title] : title;
}

/** A part's prose and the parts inside it. Those with labels, such as "a.", make a list. */
function contentOf(part: Field, context: Context): RootContent[] {
  const content = markdownIn(part.get('prose'), textOf(part.get('prose'), context));
  for (const inner of part.list('parts')) {
    const label = propOf(inner, 'label');
    const title = inner.get('title').text();
    const text = title ? note(title, contentOf(inner, context)) : contentOf(inner, context);
    if (label) addItem(content, opening([words(label)], text), true);
    else if (nameOf(inner) === 'item') addItem(content, text, false);
    else content.push(...text);
  }
  return content;
}

function noteOf(part: Field, control: Field, context: Context): RootContent[] {
  const isDiscussion = nameOf(part) === 'guidance' && control.get('class').text().startsWith('SP800-53');
  const label =
    part.get('title').text() || propOf(part, 'label') || (isDiscussion ? 'Discussion' : asLabel(nameOf(part)));
  return note(label || 'Note', contentOf(part, context));
}

function linkNotes(control: Field, parent: string | undefined, context: Context): RootContent[] {
  const links = control
    .list('links')
    .filter((link) => link.get('href').text() !== `#${parent}` || link.get('rel').text() !== 'required');
  const shown = (link: Field) => {
    const href = link.get('href').text();
    if (UUID.test(href) && !context.hasBackMatter) {
      throw link.fault(`This link names the resource ${href}, but the catalog ends before its back-matter.`);
    }
    const id = href.startsWith('#') ? href.slice(1) : undefined;
    const target = id === undefined ? undefined : context.targets.get(id);
    // A baseline still names the controls that it leaves out.
    const guessed = id?.toUpperCase().replace(/^([A-Z]+-\d+)\.(\d+)$/, '$1($2)') ?? href;
    return linked(target?.url ?? href, [words(link.get('text').text() || target?.label || guessed)]);
  };
  return [...groupBy(links, (link) => link.get('rel').text() || 'reference')]
    .sort(([one], [other]) => Number(one === 'reference') - Number(other === 'reference'))
    .flatMap(([rel, some]) => note(LINK_LABELS.get(rel) ?? asLabel(rel), [paragraph(...joined(some.map(shown)))]));
}

function controlEntries(control: Field, parent: string | undefined, context: Context): Entry[] {
  const id = control.required('id', 'A control');
  control.required('title', `The control ${id}`);
  const all = control.list('parts');
  const isAssessed = all.some((part) => nameOf(part).startsWith('assessment'));
  const parts = all.filter((part) => !isAssessed || !/^(?:assessment|objective$)/.test(nameOf(part)));
  context.hasAssessments ||= isAssessed;
  // Some catalogs give the demand another name than "statement".
  const named = parts.filter((part) => nameOf(part) === 'statement');
  const statements = named.length > 0 ? named : parts.filter((part) => !EXPLAINS.test(nameOf(part)));
  const statement = statements.flatMap((part) => contentOf(part, context));
  const children = control.list('controls');
  const withdrawn = isWithdrawn(propOf(control, 'status')) ? 'Withdrawn' : undefined;
  const empty = statements.find((part) => !part.keys.includes('prose') && !part.keys.includes('parts'));
  if (empty && statement.length === 0 && children.length === 0 && !withdrawn && !control.get('links').exists) {
    throw empty.fault(`The statement of ${id} is empty.`);
  }
  const tags = control
    .list('props')
    .filter((prop) => isLevel(nameOf(prop)))
    .map((prop) => asTag(`${nameOf(prop)} ${prop.get('value').text()}`));
  const notes = parts.filter((part) => !statements.includes(part)).flatMap((part) => noteOf(part, control, context));
  return [
    {
      kind: 'control',
      id,
      title: titleOf(control, context),
      statement,
      isSummary: statement.length === 0 && children.length > 0,
      withdrawn,
      parents: parent === undefined ? [] : [parent],
      tags,
      place: control.place,
    },
    { kind: 'prose', content: [...notes, ...linkNotes(control, parent, context)] },
    ...entriesBelow(control, id, context),
  ];
}

function entriesBelow(holder: Field, parent: string | undefined, context: Context): Entry[] {
  const controls = holder.list('controls');
  return controls.flatMap((control) => controlEntries(control, parent, context));
}

function groupEntries(group: Field, depth: number, context: Context): Entry[] {
  const prose = (part: Field) => (part.get('title').exists ? noteOf(part, group, context) : contentOf(part, context));
  return [
    { kind: 'prose', content: group.list('parts').flatMap(prose) },
    ...entriesBelow(group, undefined, context),
    ...group
      .list('groups')
      .flatMap((inner): Entry[] => [
        { kind: 'heading', id: inner.get('id').text(), title: titleOf(inner, context), depth },
        ...groupEntries(inner, depth + 1, context),
      ]),
  ];
}

/** A link to a part of a control leads to the control. */
function addTargets(holder: Field, targets: Context['targets']): void {
  function addParts(owner: Field, label: string, url: string): void {
    for (const part of owner.list('parts')) {
      const own = nameOf(part) === 'item' ? label + propOf(part, 'label') : label;
      targets.set(part.get('id').text(), { label: own, url });
      addParts(part, own, url);
    }
  }
  for (const child of [...holder.list('groups'), ...holder.list('controls')]) {
    const id = child.get('id').text();
    const label = propOf(child, 'label') || child.get('title').text();
    targets.set(id, { label, url: `#${id}` });
    addParts(child, label, `#${id}`);
    addTargets(child, targets);
  }
}

function contextOf(catalog: Field): Context {
  const parameters = new OscalParameters();
  parameters.declare(catalog);
  const targets: Context['targets'] = new Map();
  addTargets(catalog, targets);
  for (const resource of catalog.get('back-matter').list('resources')) {
    const url = resource.list('rlinks')[0]?.get('href').text() ?? '';
    const label = resource.get('title').text() || resource.get('citation').get('text').text() || url;
    targets.set(resource.get('uuid').text(), { label, url });
  }
  return { parameters, targets, hasBackMatter: catalog.get('back-matter').exists, hasAssessments: false };
}

/** Each top-level group is a page. */
export function readOscal(catalog: Field): Catalogue {
  const metadata = catalog.get('metadata');
  metadata.required('title', 'The catalog');
  const context = contextOf(catalog);
  const loose = entriesBelow(catalog, undefined, context);
  const pages = catalog.list('groups').map((group): CataloguePage => {
    const title = group.required('title', 'A group');
    const entries = groupEntries(group, 2, context);
    return { name: group.get('id').text() || title, title: titleOf(group, context), entries };
  });
  const version = metadata.get('version').text();
  const leftOut = 'The assessment objectives and methods of the catalog are not shown here.';
  return {
    format: 'OSCAL',
    title: titleIn(metadata.get('title')),
    introduction: [
      ...note('Version', version ? [paragraph(words(version))] : []),
      ...markdownIn(metadata.get('remarks'), textOf(metadata.get('remarks'), context)),
      ...(context.hasAssessments ? [paragraph(words(leftOut))] : []),
    ],
    pages: [...(loose.length > 0 ? [{ name: 'controls', title: [words('Controls')], entries: loose }] : []), ...pages],
    blanks: context.parameters.blanks,
    warnings: [],
  };
}
