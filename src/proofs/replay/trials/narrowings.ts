import path from 'node:path';
import type { Proof } from '../../../model/proof.ts';
import type { Survey } from '../../../model/survey.ts';
import { finderOf } from '../../evidence/stores/glob.ts';
import { globsMatcher } from '../runs/reach.ts';
import { samplePathsOf } from './search.ts';

/** Made-up paths like `sample` that an exclusion may leave out. It may name files or a folder, at any depth. */
function samplesExcludedBy(exclusion: string, sample: string): string[] {
  const { dir, base } = path.posix.parse(sample);
  const inFolder = `${exclusion.replace(/\/\*\*$/, '')}/${base}`;
  // One that ends like `*.md` is not meant for a folder.
  const ofFiles = /\*\.[^/]+$/.test(exclusion) ? [exclusion] : [inFolder, exclusion];
  const besideSample = ofFiles.filter((one) => one.startsWith('**/')).map((one) => path.posix.join(dir, one.slice(3)));
  return [...ofFiles, ...besideSample].flatMap(samplePathsOf);
}

/** The patterns of files that the old proof searched, where its successors would overlook a new file. */
export function narrowedGlobs(old: Survey, successors: Survey[], moves: Map<string, string>): string[] {
  const globs = successors.flatMap((one) => one.globs);
  const isFound = globsMatcher(globs);
  const exclusions = globs.flatMap((one) => one.exclusions).map((text) => text.slice(1));
  return old.globs.flatMap((glob) => {
    const wasFound = finderOf(glob);
    if (glob.pattern.includes('!/') || glob.pattern.startsWith('<') || [...moves.keys()].some(wasFound)) return [];
    const own = samplePathsOf(glob.pattern);
    const excluded = exclusions.flatMap((text) => samplesExcludedBy(text, own[0] ?? ''));
    const overlooked = [...own, ...excluded].find((file) => wasFound(file) && !isFound(file));
    return overlooked ? `files that match ${glob.pattern}, such as ${overlooked}` : [];
  });
}

const linesOf = (text: string) =>
  text
    .split('\n')
    .map((line) => line.replace(/\s+/g, ' ').trim())
    .filter((line) => line && !/^(#|\/\/)/.test(line));

/**
 * The scripts of the old proof that have lost or changed a line. What a program judges is hidden from the trials, so
 * they cannot show that this is harmless. `isScript` says that a file is a script or the like.
 */
export function editedScripts(
  old: Proof,
  successors: Proof[],
  isScript: (file: string) => boolean,
  moves: Map<string, string>,
) {
  const present = new Set(successors.flatMap(({ parts }) => parts.flatMap(({ text }) => linesOf(text))));
  const kept = new Set(successors.flatMap(({ parts }) => parts.map(({ fingerprint }) => fingerprint)));
  const moved = (line: string) => [...moves].reduce((text, [from, to]) => text.replaceAll(from, to), line);
  return old.parts
    .filter(({ file, fingerprint }) => isScript(file) && !kept.has(fingerprint))
    .filter(({ text }) => linesOf(text).some((line) => !present.has(line) && !present.has(moved(line))))
    .map(({ file }) => `all that ${file} did at the base`);
}

const BUILT_IN = [
  Array.prototype,
  String.prototype,
  Object,
  Promise,
  Promise.prototype,
  Set.prototype,
  Map.prototype,
  JSON,
];
const FILE_API = /Sync$|^(readFile|readdir|resolve|dirname|cwd|require|import)$/;
const CHECK_API =
  /^(to[A-Z]\w*|not|soft|poll|resolves|rejects|expect|each|evidence|check|async|if|for|while|switch|catch)$/;

/**
 * The fields and functions that the old check's call names, and its successors don't. Where no trial reaches the
 * evidence, as when a check imports it, this is all that shows an assertion to be about something else.
 */
export function droppedNames(old: Proof, successors: Proof[]): string[] {
  const textOf = ({ parts }: Proof) =>
    parts.map(({ text }) => text.replace(/\bimport\b[^;()]*?\bfrom\s*['"].*?['"]/g, '')).join('\n');
  const present = new Set(successors.flatMap((proof) => textOf(proof).match(/[\w$]+/g) ?? []));
  const declared = new Set([...textOf(old).matchAll(/\b(?:function|const|let) +([\w$]+)/g)].map(([, name]) => name));
  const code = (old.parts.find(({ own }) => own)?.text ?? '').replace(/(['"`]).*?\1|\/\/.*/g, '');
  const names = [...code.matchAll(/(?<!\.)\.([A-Za-z_$][\w$]*)|([A-Za-z_$][\w$]*)\(/g)].map(
    (match) => match[1] ?? match[2] ?? '',
  );
  return [...new Set(names)]
    .filter((name) => !present.has(name) && !declared.has(name) && !CHECK_API.test(name) && !FILE_API.test(name))
    .filter((name) => !BUILT_IN.some((holder) => name in holder))
    .map((name) => `\`${name}\``);
}
