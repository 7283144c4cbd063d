import path from 'node:path';
import { isMarkdown, readSource, withoutAliases } from '../../inputs/documents/source.ts';
import { groupPairs } from '../../model/group-by.ts';
import { findFiles } from '../../platform/project-files.ts';

export const EXTENSIONS = '{adoc,asciidoc,md,markdown}';
export const FIXTURES = '{fixtures,__fixtures__,testdata,test-data,test_data,__tests__,__snapshots__}';
const EVERYWHERE = [
  `**/*.${EXTENSIONS}`,
  '**/*.mdx',
  `.kiro/specs/**/*.${EXTENSIONS}`,
  '!**/{vendor,third_party,target,dist,build,templates}/**',
  `!**/${FIXTURES}/**`,
  '!**/{CHANGELOG,CHANGES}.*',
];

/** Texts by project path. */
export type Sources = Map<string, string>;

export const isTestData = (file: string): boolean =>
  /(?:^|\/)(?:(?:tests?|e2e|examples?|samples?|demos?)\/|test_)|\.test\.\w+$/i.test(file);

/** The files that most repositories have, whatever they hold. */
export const isBoilerplate = (file: string): boolean =>
  /(?:^|\/)(?:README|CONTRIBUTING|CODE_OF_CONDUCT|SECURITY|GOVERNANCE|LICEN[CS]E|AGENTS|CLAUDE)[^/]*$/i.test(file);

export const readSources = (root: string, globs = EVERYWHERE): Sources =>
  new Map(
    withoutAliases({ root }, findFiles(root, globs)).map((file) => [file, readSource({ root }, file).text ?? '']),
  );

/** Antora names a part by its module and family. */
function partOf(file: string, target: string): string {
  const [, modules, own] = /^(.*modules)\/([^/]+)\//.exec(file) ?? [];
  const [, module = own, family, name] = /^(?:([^:$]+):)?(\w+)\$(.+)/.exec(target) ?? [];
  return modules && family
    ? `${modules}/${module}/${family}s/${name}`
    : path.posix.join(path.posix.dirname(file), target);
}

/** Adds the AsciiDoc files that include any of `files`, and so on upwards: the book is the page, not its parts. */
export function withIncluders(files: string[], sources: Sources): string[] {
  const partsOf = (file: string, text: string) =>
    isMarkdown(file) ? [] : [...text.matchAll(/^include::([^[]+)\[/gm)].map(([, target = '']) => partOf(file, target));
  const includers = groupPairs([...sources].flatMap(([file, text]) => partsOf(file, text).map((part) => [part, file])));
  const all = new Set(files);
  for (const part of all) for (const book of includers.get(part) ?? []) all.add(book);
  return [...all];
}
