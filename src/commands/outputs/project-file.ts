import { readFileSync } from 'node:fs';
import path from 'node:path';
import picomatch from 'picomatch';
import { loadConfig } from '../../inputs/config/load-config.ts';
import { specGlobs } from '../../inputs/snapshot/submodules.ts';
import { PIN_FILE } from '../../inputs/standards/pin.ts';
import { withStandards } from '../../inputs/standards/with-standards.ts';
import { CONFIG_FILE } from '../../model/config.ts';
import { SIGN_OFF_FILES } from '../../model/sign-off.ts';
import { findFiles, hasEntry } from '../../platform/project-files.ts';
import { checkFilesOf } from '../../proofs/runner/find-checks.ts';
import { gitOrRefuse } from '../../platform/git/failure.ts';

/** The words of a text that could be paths or globs. A computed part, as in `logs/${day}.csv`, stands for anything. */
function wordsIn(text: string): string[] {
  const words = text.replace(/\$\{[^}]*\}/g, '*').split(/[\s'"`()[\]=:;]+|,\s/);
  return words.filter((word) => /\w/.test(word)).map((word) => word.replace(/^(\.{0,2}\/)+|\/$|!\/.*/g, ''));
}

/** Whether a word is the file's name, with or without its ending, a folder above it, or a glob that takes it in. */
function names(word: string, file: string): boolean {
  if (/[*{]/.test(word)) return picomatch.isMatch(file, [word, `**/${word}`], { dot: true });
  const stem = file.replace(/\.\w+$/, '');
  return `/${file}`.endsWith(`/${word}`) || file.startsWith(`${word}/`) || (word.includes('/') && word === stem);
}

/** Whether git tracks a file or keeps its own data in it, in whichever repository it lies. Throws if git cannot say. */
export async function belongsToGit(file: string): Promise<boolean> {
  if (file.split(path.sep).includes('.git')) return true;
  return !!(await gitOrRefuse(path.dirname(file), 'ls-files', '--', `:(literal)${path.basename(file)}`));
}

/**
 * Whether a file with any of these project paths may be an input. Which evidence a check reads is known only once it
 * has run, so this errs toward yes: a pattern takes it in, or a config, a pin, a document or a proof mentions it.
 */
export async function mayBeInput(root: string, files: string[], moreSpecs: string[]): Promise<boolean> {
  if (files.length === 0) return false;
  const { config } = await withStandards({ root, checkout: root }, await loadConfig(root));
  const folders = Object.values(config.standards).map(({ folder }) => path.posix.normalize(`${folder}/`));
  if (files.some((file) => folders.some((folder) => file.startsWith(folder)))) return true;
  const lists = [moreSpecs, ...specGlobs(config), config.docs, config.proofs];
  const sources = [
    ...[...lists, [CONFIG_FILE, SIGN_OFF_FILES]].flatMap((patterns) => findFiles(root, patterns)),
    ...checkFilesOf(root, config).keys(),
    ...folders.flatMap((folder) => [folder + CONFIG_FILE, folder + PIN_FILE]).filter((file) => hasEntry(root, file)),
  ];
  const words = new Set(sources.flatMap((source) => wordsIn(readFileSync(path.join(root, source), 'utf8'))));
  return files.some((file) => sources.includes(file) || [...words].some((word) => word !== '' && names(word, file)));
}
