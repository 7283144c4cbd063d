import { statSync } from 'node:fs';
import path from 'node:path';
import {
  CONFIG_FILE,
  type Config,
  type ConventionSetting,
  defaultsOf,
  type Reading,
  type Standard,
} from '../../model/config.ts';
import type { Folder } from '../../platform/folder.ts';
import { type Diagnostic, type Place, problem } from '../../model/diagnostic.ts';
import { fullId } from '../../model/standard.ts';
import { findFiles, isInside, projectPath } from '../../platform/project-files.ts';
import type { Attributes } from './asciidoc/read-asciidoc.ts';
import { conventionFault, isSections } from './conventions/names.ts';
import { DOCUMENT_EXTENSION, withoutAliases } from './source.ts';
import type { ParameterValues } from './text/parameters.ts';

/** All that a draft depends on besides its files. */
export interface DraftReading {
  conventions: ConventionSetting[];
  clauses?: Reading['clauses'] | undefined;
  attributes?: Attributes | undefined;
  /** Given for a standard, whose texts may have parameters. */
  params?: ParameterValues | undefined;
}

/** Documents that are read alike and whose IDs are in one namespace: the project's own, or a standard's. */
export interface Collection {
  standard?: string;
  /** Its root, as a project path. */
  folder: string;
  /** Where the config names it. */
  at: Place;
  settings: Reading & Pick<Standard, 'brought' | 'lines'>;
  reading: DraftReading;
  /** All that its `spec` matches, in any format. */
  matched: string[];
  spec: Set<string>;
  /** The spec, then the manual. */
  files: string[];
}

export const idIn = ({ standard, settings }: Collection, id: string): string =>
  standard === undefined ? id : fullId(standard, settings.brought?.standards ?? [], id);

const isDocument = (file: string) => DOCUMENT_EXTENSION.test(file);

/** An entry's line is left out, so that moving it keeps the cache. A `root` becomes a project path. */
function settled(setting: ConventionSetting, folder: string): ConventionSetting {
  if (typeof setting === 'string') return isSections(setting) ? settled({ sections: {} }, folder) : setting;
  if ('table' in setting) return { table: setting.table };
  if ('pattern' in setting) return { pattern: setting.pattern, in: setting.in };
  return { sections: { root: path.posix.join(folder, setting.sections.root?.replaceAll('\\', '/') ?? '') } };
}

/** A convention that does not exist is left out here, and reported by `unread`. */
function readingOf({ conventions, clauses, asciidoc }: Reading, folder: string, given?: Attributes): DraftReading {
  const sound = [...new Set(conventions)].flatMap((one) => (conventionFault(one, {}) ? [] : settled(one, folder)));
  return { conventions: sound, clauses, attributes: { ...asciidoc?.attributes, ...given } };
}

export function ownCollection(project: Folder, config: Config, given: Attributes | undefined): Collection {
  const matched = findFiles(project.root, config.spec);
  const spec = new Set(withoutAliases(project, matched.filter(isDocument)));
  const files = [...new Set([...spec, ...findFiles(project.root, config.docs).filter(isDocument)])];
  const reading = { ...readingOf(config, '.', given), params: config.params && defaultsOf(config.params) };
  return { folder: '.', at: {}, settings: config, reading, matched, spec, files };
}

export function standardCollection(
  project: Folder,
  [name, standard]: [string, Standard],
  given: Attributes | undefined,
  faults: Diagnostic[],
): Collection | [] {
  const { root } = project;
  const at = { file: CONFIG_FILE, line: standard.line };
  const absolute = path.resolve(root, standard.folder.replaceAll('\\', '/'));
  const folder = projectPath(root, absolute) || '.';
  if (!isInside(root, absolute)) {
    const message = `The folder of the standard "${name}" lies outside the project.`;
    faults.push(problem('outside-root', message, 'Copy it in with `upheld import`.', at));
    return [];
  }
  if (!statSync(absolute, { throwIfNoEntry: false })?.isDirectory()) {
    const hint = 'Correct its `folder`, install its package, or run `upheld import`.';
    faults.push(problem('empty-standard', `The standard "${name}" has no folder ${folder}.`, hint, at));
    return [];
  }
  const matched = findFiles(absolute, standard.spec).map((file) => path.posix.join(folder, file));
  const files = withoutAliases(project, matched.filter(isDocument));
  const reading = { ...readingOf(standard, folder, given), params: standard.params ?? {} };
  return { standard: name, folder, at, settings: standard, reading, matched, spec: new Set(files), files };
}

/** A file is read once, as part of the first collection that has it. */
export function without(collection: Collection, taken: ReadonlySet<string>): Collection {
  const isFree = (file: string) => !taken.has(file);
  const { matched, spec, files } = collection;
  return {
    ...collection,
    matched: matched.filter(isFree),
    spec: new Set([...spec].filter(isFree)),
    files: files.filter(isFree),
  };
}

/** The collection in parts that are each read one way. The manual has no IDs either, and must not get any. */
export function readAlike(collection: Collection): Collection[] {
  const { files, spec, reading } = collection;
  if (!reading.conventions.some(isSections)) return [collection];
  const conventions = reading.conventions.filter((setting) => !isSections(setting));
  return [
    { ...collection, files: files.filter((file) => spec.has(file)) },
    { ...collection, files: files.filter((file) => !spec.has(file)), reading: { ...reading, conventions } },
  ];
}
