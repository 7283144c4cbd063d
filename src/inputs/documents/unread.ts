import { CONFIG_FILE } from '../../model/config.ts';
import type { Folder } from '../../platform/folder.ts';
import { type Diagnostic, problem, warning } from '../../model/diagnostic.ts';
import { didYouMean } from '../../model/nearest.ts';
import { findFiles } from '../../platform/project-files.ts';
import type { Collection } from './collections.ts';
import type { Draft } from './draft.ts';
import { markdownLookalike } from './markers/lookalikes.ts';
import { conventionFault, conventionsSuggestedBy } from './conventions/names.ts';
import { linesOf, readSource } from './source.ts';

const OTHER_PROSE = /\.(rst|txt|tex|docx?|odt|sdoc|org)$/i;

function unreadFormats({ matched }: Collection, drafts: Draft[]): Diagnostic[] {
  const other = matched.filter((file) => OTHER_PROSE.test(file));
  const included = new Set(other.length > 0 ? drafts.flatMap(({ sources }) => Object.keys(sources)) : []);
  const hint = 'Convert it to AsciiDoc or Markdown, or exclude it with a leading ! in the config.';
  return other
    .filter((file) => !included.has(file))
    .map((file) => warning('unknown-format', `${file} is not in a format that Upheld reads.`, hint, { file }));
}

/** MDX with markers that the patterns would match if it were Markdown. */
function unreadMdx(project: Folder, { folder, settings, files, reading }: Collection): Diagnostic[] {
  const patterns = settings.spec.flatMap((pattern) => {
    if (pattern.startsWith('!')) return pattern;
    return /\.(?:\w+|\{[^/]*\})$/.test(pattern) && pattern.includes('*')
      ? pattern.replace(/\.(?:\w+|\{[^/]*\})$/, '.mdx')
      : [];
  });
  const read = new Set(files);
  const hint = 'Add it to `spec` in the config, or exclude it with a leading !.';
  return findFiles(`${project.root}/${folder}`, patterns).flatMap((name) => {
    const file = folder === '.' ? name : `${folder}/${name}`;
    const text = (!read.has(file) && readSource(project, file).text) || '';
    const at = linesOf(file, text).find((line) => markdownLookalike(line));
    const follows = conventionsSuggestedBy(text).some((convention) => reading.conventions.includes(convention));
    return at || follows
      ? warning('unread-file', `${file} has markers, but \`spec\` does not name it.`, hint, at ?? { file })
      : [];
  });
}

function unknownColumns({ settings }: Collection, drafts: Draft[]): Diagnostic[] {
  const seen = new Map(drafts.flatMap(({ columns = [] }) => columns.map((name) => [name.toLowerCase(), name])));
  const otherwise =
    seen.size > 0 ? `The columns are ${[...seen.values()].slice(0, 12).join(', ')}.` : 'The spec has no table.';
  return settings.conventions.flatMap((setting) => {
    if (typeof setting === 'string' || !('table' in setting)) return [];
    const at = { file: CONFIG_FILE, line: setting.line };
    return Object.values(setting.table)
      .flat()
      .filter((name) => !seen.has(name.trim().normalize('NFC').toLowerCase()))
      .map((name) =>
        problem('unknown-column', `No table has a column "${name}".`, didYouMean(name, seen.values(), otherwise), at),
      );
  });
}

function emptyStandard({ standard, folder, at, settings, files }: Collection, drafts: Draft[]): Diagnostic[] {
  if (standard === undefined || drafts.some(({ requirements }) => requirements.length > 0)) return [];
  const why =
    files.length > 0
      ? 'its documents have no marker'
      : `no document of its own in ${folder} matches ${settings.spec.join(', ')}`;
  const hint =
    files.length > 0
      ? 'Give it the `conventions` that it follows.'
      : 'Correct its `spec`. If it is a submodule, check that out.';
  return [problem('empty-standard', `The standard "${standard}" has no requirement: ${why}.`, hint, at)];
}

function unknownParams({ standard, settings, reading, at }: Collection, drafts: Draft[]): Diagnostic[] {
  if (standard === undefined) return [];
  const declared = Object.keys(settings.brought?.defaults ?? {});
  const known = new Set([...declared, ...drafts.flatMap(({ parameters = [] }) => parameters)]);
  const otherwise =
    declared.length > 0 ? `Its parameters are ${declared.join(', ')}.` : 'Correct its name, or remove it.';
  return Object.keys(reading.params ?? {})
    .filter((name) => !known.has(name))
    .map((name) => {
      const message = `The standard "${standard}" has no parameter "${name}".`;
      const line = settings.lines?.[`params.${name}`] ?? at.line;
      return problem('unknown-param', message, didYouMean(name, known, otherwise), { ...at, line });
    });
}

/** What the config names, or nearly names, and that gave nothing. */
export const unread = (project: Folder, collection: Collection, drafts: Draft[]): Diagnostic[] => [
  ...collection.settings.conventions.flatMap((setting) => conventionFault(setting, collection.at) ?? []),
  ...unreadFormats(collection, drafts),
  ...unreadMdx(project, collection),
  ...unknownColumns(collection, drafts),
  ...unknownParams(collection, drafts),
  ...emptyStandard(collection, drafts),
];

export function noRequirements({ spec, settings }: Collection): Diagnostic {
  if (spec.size === 0) {
    const hint = 'Run `upheld init`, or name the files with --spec or `spec` in upheld.yaml.';
    return problem('no-requirements', `No requirements found: no document matches ${settings.spec.join(', ')}.`, hint);
  }
  const hint =
    'Mark one with r[the.id] in Markdown, or [role="requirement", id="the.id"] in AsciiDoc. For a spec with no IDs, use the convention "sections".';
  return problem(
    'no-requirements',
    `No requirements found in ${spec.size === 1 ? [...spec].join() : `${spec.size} documents`}.`,
    hint,
  );
}
