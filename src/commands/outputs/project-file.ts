import { readFileSync } from 'node:fs';
import path from 'node:path';
import picomatch from 'picomatch';
import { loadConfig } from '../../inputs/config/load-config.ts';
import { specGlobs } from '../../inputs/snapshot/submodules.ts';
import { checkGlobs, CONFIG_FILE } from '../../model/config.ts';
import { SIGN_OFF_FILES } from '../../model/sign-off.ts';
import { git } from '../../platform/git/git.ts';
import { findFiles } from '../../platform/project-files.ts';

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

/**
 * Whether a file may be an input of the project. Which evidence a check reads is known only once it has run, so this
 * errs toward yes: git tracks the file, a pattern takes it in, or the config, a document or a proof mentions it.
 */
export async function mayBeInput(root: string, file: string, moreSpecs: string[]): Promise<boolean> {
  if (await git(root, 'ls-files', '--', `:(literal)${file}`)) return true;
  const { config } = await loadConfig(root);
  const lists = [moreSpecs, ...specGlobs(config), config.docs, ...checkGlobs(config), config.proofs];
  const sources = [...lists, [CONFIG_FILE, SIGN_OFF_FILES]].flatMap((patterns) => findFiles(root, patterns));
  if (sources.includes(file)) return true;
  const words = new Set(sources.flatMap((source) => wordsIn(readFileSync(path.join(root, source), 'utf8'))));
  return [...words].some((word) => word !== '' && names(word, file));
}
