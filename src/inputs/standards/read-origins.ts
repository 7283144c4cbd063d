import path from 'node:path';
import type { Config, Standard } from '../../model/config.ts';
import { type Diagnostic, diagnosticsOf, warning } from '../../model/diagnostic.ts';
import type { StandardOrigin } from '../../model/report.ts';
import { findFiles } from '../../platform/project-files.ts';
import { someOf } from '../../model/some-of.ts';
import { filesOffPin, readPin } from './pin.ts';

const MOST_NAMED = 5;

/** The licence itself comes first. */
export const licencesIn = (folder: string): string[] =>
  [['{licence,license,unlicense}*'], ['copying*'], ['licenses/*'], ['{notice,copyright}*']].flatMap((globs) =>
    findFiles(folder, globs),
  );

function originOf(root: string, name: string, { folder, spec }: Standard, diagnostics: Diagnostic[]): StandardOrigin {
  const home = path.join(root, folder);
  const licensed = (file?: string) => file !== undefined && { licence: path.posix.join(folder, file) };
  const pin = readPin(root, folder);
  if (!pin) return { folder, ...licensed(licencesIn(home)[0]) };
  const { source, ref, commit, licence } = pin;
  const off = filesOffPin(root, folder, pin, findFiles(home, spec));
  if (off.length > 0) {
    const message = `The copy of ${name} differs from commit ${commit.slice(0, 7)} of its source, in ${someOf(off, MOST_NAMED)}.`;
    const hint = `Restore it with \`upheld import ${name} --ref ${commit}\`. Use \`annotate\` for what is your own.`;
    diagnostics.push(warning('standard-edited', message, hint, { file: path.posix.join(folder, off[0] ?? '') }));
  }
  return { folder, source, ...(ref !== undefined && { ref }), commit, ...licensed(licence) };
}

/** Where each standard came from, with a warning for a copy that differs from its pin. */
export function readOrigins(root: string, { standards }: Pick<Config, 'standards'>) {
  const origins: Record<string, StandardOrigin> = {};
  const diagnostics: Diagnostic[] = [];
  for (const [name, standard] of Object.entries(standards)) {
    try {
      origins[name] = originOf(root, name, standard, diagnostics);
    } catch (error) {
      origins[name] = { folder: standard.folder };
      diagnostics.push(...diagnosticsOf(error));
    }
  }
  return { origins, diagnostics };
}
