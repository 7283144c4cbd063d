import type { DockerInstruction } from 'upheld';

/** `curl` or `wget` where a command starts, and not as a package to install, with the rest of its pipeline. */
const DOWNLOAD =
  /(?<=^|[;&|(`{\n]|\b(?:then|do|else|if|sudo|exec|RUN)\s|\s-\w*c\s+["']?)(?:\s*\w+=\S*\s)*\s*(?:[\w/]*\/)?(?:curl|wget)\s(?:"(?:\\.|[^"\\])*"|'[^']*'|\d?>&\d|\|(?!\|)|[^;&|\n])*/g;
const FETCHES =
  /\b(?:https?|ftp):\/\/(?!localhost\b|127\.0\.0\.1\b)|\$[{(\w]|\s[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}\/|\s(?:get|sh|install)\.[\w-]+\.[a-z]{2,}/;
const RUN_AT_ONCE =
  /\|\s*(?:sudo\s+(?:-\w+\s+)*)?(?:\w+=\S*\s+)*(?:[\w/]*\/)?(?:env\s+(?:\w+=\S*\s+)*)?(?:(?:ba|da|z|a)?sh|python[\d.]*|perl|ruby|node|php|tar|bsdtar)\b/;
const RUN_BY_SUBSTITUTION = /\b(?:(?:ba|da|z|a)?sh|eval|source)\s+(?:-\w+\s+)*["']?[$<]\(\s*(?:curl|wget)\s/;
const VERIFIES =
  /\bsha(?:256|384|512)?sum\b[^;&|\n]*\s(?:-\w*c\w*|--check)\b|\bsha(?:256|384|512)sum\b[^;&\n]*(?:\|\s*grep\b|\s==?\s)|\bgpg2?\b[^;&|\n]*\s--verify\b|\bgpgv\b|\bcosign\s+verify|\b(?:minisign|signify)\b[^;&|\n]*\s-V|\bgh\s+attestation\s+verify\b|\bslsa-verifier\b|\bopenssl\s+dgst\b[^;&|\n]*\s-verify\b/;

/** The list of a `RUN` in JSON form is its words. Comments in a heredoc are no commands. */
const scriptOf = ({ value }: DockerInstruction) => value.replace(/^\s*#.*$/gm, '').replace(/\\\r?\n/g, ' ');

const runs = ({ keyword, value }: DockerInstruction) =>
  keyword === 'RUN' || (keyword === 'ONBUILD' && /^RUN\s/i.test(value));

const downloadsIn = (script: string) => [...script.matchAll(DOWNLOAD)].filter(([command]) => FETCHES.test(command));

export const runsDownload = (instruction: DockerInstruction): boolean =>
  runs(instruction) && downloadsIn(scriptOf(instruction)).length > 0;

/** Whether a download goes straight into a program, so that nothing can check it first. */
export function usesAtOnce(instruction: DockerInstruction): boolean {
  const script = scriptOf(instruction);
  return RUN_BY_SUBSTITUTION.test(script) || downloadsIn(script).some(([command]) => RUN_AT_ONCE.test(command));
}

/** Whether a checksum or a signature is checked after its last download, and before another step downloads. */
export function isVerified(instruction: DockerInstruction, later: DockerInstruction[]): boolean {
  const next = later.findIndex(runsDownload);
  const following = later.slice(0, next < 0 ? undefined : next).filter(runs);
  const own = runs(instruction) ? scriptOf(instruction) : '';
  const rest = own.slice(downloadsIn(own).at(-1)?.index);
  return [rest, ...following.map(scriptOf)].some((script) => VERIFIES.test(script));
}

export const addsDownload = ({ keyword, source }: DockerInstruction): boolean =>
  keyword === 'ADD' && /(^|[\s"'])(https?:\/\/|git@|git:\/\/|\$\{?\w*URL)/.test(source);

/** A git source is pinned by its commit. */
export const hasChecksum = ({ source }: DockerInstruction): boolean => /--checksum=\S|#[0-9a-f]{40}\b/.test(source);
