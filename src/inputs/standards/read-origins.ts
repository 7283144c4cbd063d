import path from 'node:path';
import { attempt } from '../../model/attempt.ts';
import type { Config, Standard } from '../../model/config.ts';
import { type Diagnostic, diagnosticsOf, warning } from '../../model/diagnostic.ts';
import type { StandardOrigin } from '../../model/report.ts';
import type { Requirement } from '../../model/requirement.ts';
import { findFiles, readProjectText } from '../../platform/project-files.ts';
import { someOf } from '../../model/some-of.ts';
import { filesOffPin, LARGEST_FILE, readPin } from './pin.ts';

const MOST_NAMED = 5;

/** The licence itself comes first. */
export const licencesIn = (folder: string): string[] =>
  [['{licence,license,unlicense}*'], ['copying*'], ['licenses/*'], ['{notice,copyright}*']].flatMap((globs) =>
    findFiles(folder, globs),
  );

function originOf(
  root: string,
  name: string,
  { folder, spec, brought }: Standard,
  diagnostics: Diagnostic[],
): StandardOrigin {
  const home = path.join(root, folder);
  const licensed = (file?: string) => file !== undefined && { licence: path.posix.join(folder, file) };
  const pin = readPin(root, folder);
  if (!pin) return { folder, ...licensed(licencesIn(home)[0]) };
  const { source, ref, commit, catalogue, licence } = pin;
  const off = filesOffPin(
    root,
    folder,
    pin,
    [spec, brought?.checks ?? []].flatMap((patterns) => findFiles(home, patterns)),
  );
  if (off.length > 0) {
    const origin = commit ? `commit ${commit.slice(0, 7)} of its source` : 'what was imported';
    const message = `The copy of ${name} differs from ${origin}, in ${someOf(off, MOST_NAMED)}.`;
    const hint = `Restore it with \`upheld import ${name}${commit ? ` --ref ${commit}` : ''}\`. Use \`annotate\` for your own additions.`;
    diagnostics.push(warning('standard-edited', message, hint, { file: path.posix.join(folder, off[0] ?? '') }));
  }
  return {
    folder,
    source,
    ...(ref !== undefined && { ref }),
    ...(commit !== undefined && { commit }),
    ...(catalogue && { catalogue: catalogue.format }),
    ...licensed(licence),
  };
}

function versionIn(root: string, folder: string): { version?: string } {
  const manifest = attempt(() => JSON.parse(readProjectText(root, `${folder}/package.json`, LARGEST_FILE)));
  return typeof manifest?.version === 'string' ? { version: manifest.version } : {};
}

const useOf = (root: string, { package: name, folder, params = {}, brought }: Standard): Partial<StandardOrigin> => ({
  ...(name !== undefined && { package: name, ...versionIn(root, folder) }),
  ...((brought || Object.keys(params).length > 0) && { params }),
  // With `checks: false` its check files are there, but none of them ran.
  ...(brought && brought.checks.length > 0 && { digest: brought.digest }),
});

interface UsedStandards {
  root: string;
  config: Pick<Config, 'standards'>;
  requirements: Requirement[];
  unselected?: Requirement[] | undefined;
}

/** Where each standard came from, with a warning for a copy that differs from its pin. */
export function readOrigins({ root, config: { standards }, requirements, unselected = [] }: UsedStandards) {
  const origins: Record<string, StandardOrigin> = {};
  const diagnostics: Diagnostic[] = [];
  for (const [name, standard] of Object.entries(standards)) {
    try {
      origins[name] = originOf(root, name, standard, diagnostics);
    } catch (error) {
      origins[name] = { folder: standard.folder };
      diagnostics.push(...diagnosticsOf(error));
    }
    const [count = 0, leftOut = 0] = [requirements, unselected].map(
      (all) => all.filter((one) => one.standard === name).length,
    );
    Object.assign(
      origins[name],
      useOf(root, standard),
      standard.select && { selected: { count, of: count + leftOut } },
    );
  }
  return { origins, diagnostics };
}
