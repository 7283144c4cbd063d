import type { RootContent } from 'mdast';
import { warning } from '../../model/diagnostic.ts';
import { asTag, type Catalogue, type CataloguePage, type Entry, isWithdrawn } from './catalogue.ts';
import type { Field } from './field.ts';
import { bullets, linked, markdownIn, note, paragraph, strong, titleIn, words } from './prose.ts';

const MAPPINGS: [label: string, key: string, ...formerKeys: string[]][] = [
  ['External framework mappings', 'guidelines', 'guideline-mappings', 'mappings'],
  ['Threats', 'threats', 'threat-mappings'],
];

/** The items of a list in the metadata, by ID. */
interface Declared {
  levels: Map<string, Field>;
  frameworks: Map<string, Field>;
}

const byId = (items: Field[]) => new Map(items.map((item) => [item.get('id').text(), item]));
const groupsIn = (file: Field) => file.list('groups', 'families', 'control-families');

function mappingNotes(control: Field, { frameworks }: Declared): RootContent[] {
  const idOf = (entry: Field) => (entry.keys.length > 0 ? entry.get('reference-id').text() : entry.text());
  function item(mapping: Field): RootContent[] {
    const name = idOf(mapping);
    const entries = mapping.keys.length > 0 ? mapping.list('entries', 'identifiers').map(idOf) : [];
    const framework = linked(frameworks.get(name)?.get('url').text() ?? '', [words(name)]);
    return [paragraph(...framework, words(entries.length > 0 ? `: ${entries.join(', ')}` : ''))];
  }
  return MAPPINGS.flatMap(([label, ...keys]) => {
    const mappings = control.list(...keys);
    return note(label, mappings.length > 0 ? [bullets(mappings.map(item))] : []);
  });
}

/** A draft or a deprecated item still holds, and is tagged so. */
const stateTags = (state: string) => (/^(?:active)?$/i.test(state) ? [] : [asTag(`state ${state}`)]);

function requirementEntries(item: Field, control: Field, { levels }: Declared): Entry[] {
  const id = item.required('id', 'An assessment requirement');
  item.required('text', id);
  if (!item.get('applicability').exists) throw item.fault(`${id} has no applicability.`);
  const applies = item.list('applicability').map((level) => level.text());
  const states = [item.get('state').text(), control.get('state').text(), ...applies];
  const titles = applies.map((level) => levels.get(level)?.get('title').text() || level);
  const withdrawn = states.find(isWithdrawn);
  const notes = [
    ...note('Recommendation', markdownIn(item.get('recommendation'))),
    ...note('Applies to', titles.length > 0 && !withdrawn ? [paragraph(words(titles.join(', ')))] : []),
  ];
  return [
    {
      kind: 'control',
      id,
      title: [],
      statement: markdownIn(item.get('text')),
      withdrawn,
      parents: [control.get('id').text()],
      tags: [...applies.map(asTag), ...stateTags(item.get('state').text())],
      place: item.place,
    },
    { kind: 'prose', content: notes },
  ];
}

/** A control has no level of its own: a decision on one level must not wait for its children of the others. */
function controlEntries(control: Field, declared: Declared): Entry[] {
  const id = control.required('id', 'A control');
  control.required('title', id);
  const state = control.get('state').text();
  const hasItems = control.get('assessment-requirements').exists;
  if (!hasItems && !isWithdrawn(state)) throw control.fault(`${id} has no assessment-requirements.`);
  const children = control
    .list('assessment-requirements')
    .flatMap((item) => requirementEntries(item, control, declared));
  return [
    {
      kind: 'control',
      id,
      title: titleIn(control.get('title')),
      statement: markdownIn(control.get('objective')),
      isSummary: children.some((child) => child.kind === 'control' && !child.withdrawn),
      withdrawn: [state].find(isWithdrawn),
      parents: [],
      tags: stateTags(state),
      place: control.place,
    },
    ...children,
    { kind: 'prose', content: mappingNotes(control, declared) },
  ];
}

function pagesOf(files: Field[], declared: Declared): CataloguePage[] {
  const pages = new Map<string, CataloguePage>();
  function pageFor(name: string, group?: Field): CataloguePage {
    const page = pages.get(name) ?? {
      name,
      title: group?.get('title').text() ? titleIn(group.get('title')) : [words(name)],
      entries: [{ kind: 'prose', content: group ? markdownIn(group.get('description')) : [] }],
    };
    pages.set(name, page);
    return page;
  }
  const nameOf = (group: Field) => group.get('id').text() || group.get('title').text() || 'Controls';
  for (const group of files.flatMap(groupsIn)) pageFor(nameOf(group), group);
  // Early versions put controls inside their family, or give each family a file.
  for (const holder of files.flatMap((file) => [...groupsIn(file), file])) {
    for (const control of holder.list('controls')) {
      const named = control.get('group', 'family').text();
      const page = named ? pageFor(named) : pageFor(nameOf(holder), holder);
      page.entries.push(...controlEntries(control, declared));
    }
  }
  for (const file of files) {
    const groups = groupsIn(file);
    if (groups.length > 0 && groups.every((group) => pages.get(nameOf(group))?.entries.length === 1)) {
      throw (groups[0] as Field).fault('No control belongs to the groups of this file.');
    }
  }
  return [...pages.values()];
}

function introductionOf(metadata: Field, { levels, frameworks }: Declared): RootContent[] {
  const version = metadata.get('version').text();
  const levelItems = [...levels].map(([id, level]) => [
    paragraph(
      strong(words(level.get('title').text() || id)),
      words(` (${asTag(id)}) ${level.get('description').text()}`.trimEnd()),
    ),
  ]);
  const frameworkItems = [...frameworks].map(([id, framework]) => [
    paragraph(
      words(`${id}: `),
      ...linked(framework.get('url').text(), [words(framework.get('title').text() || id)]),
      words(` ${framework.get('version').text()}`.trimEnd()),
    ),
  ]);
  return [
    ...note('Version', version ? [paragraph(words(version))] : []),
    ...markdownIn(metadata.get('description')),
    ...note('Levels', levelItems.length > 0 ? [bullets(levelItems)] : []),
    ...note('External frameworks', frameworkItems.length > 0 ? [bullets(frameworkItems)] : []),
  ];
}

/** Whether a file is a control catalog, or a part of one. */
export function isGemara(file: Field): boolean {
  if (file.keys.length === 0) return false;
  const metadata = file.get('metadata');
  if (metadata.keys.includes('type')) return metadata.get('type').text() === 'ControlCatalog';
  const hasLevels = metadata.keys.some((key) => /^(?:applicability-|mapping-references)/.test(key));
  return hasLevels || file.keys.some((key) => /^(?:controls|groups|families|control-families)$/.test(key));
}

/** The files are the parts of one catalog. `name` stands in for a title. */
export function readGemara(files: [Field, ...Field[]], name: string): Catalogue {
  const main = files.find((file) => file.get('metadata').exists);
  const metadata = (main ?? files[0]).get('metadata');
  const declared = {
    levels: byId(metadata.list('applicability-groups', 'applicability-categories')),
    frameworks: byId(metadata.list('mapping-references')),
  };
  const title = main?.get('title').exists ? main.get('title') : metadata.get('title');
  const message = 'This catalog takes controls from others, which are not imported with it.';
  return {
    format: 'Gemara',
    title: title.text() ? titleIn(title) : [words(name)],
    introduction: introductionOf(metadata, declared),
    pages: pagesOf(files, declared),
    warnings: files
      .map((file) => file.get('imports', 'imported-controls', 'shared-controls', 'extends'))
      .filter((imports) => imports.exists)
      .map((imports) => warning('not-imported', message, 'Import each as a standard of its own.', imports.place())),
  };
}
