import type { DockerInstruction } from 'upheld';

const COMMAND_START = /(?<=^|[;&|(`{\n!]|\b(?:then|do|else|if|elif|while|until|RUN)\s|\s-\w*c\s+["']?)\s*/;
/** A variable, or a program that only starts another, as in `sudo -u app` or `timeout 60`. */
const PREFIX =
  /\w+=\S*\s+|(?:sudo|exec|env|time|timeout|nohup|xargs|busybox|retry|(?:gosu|su-exec)\s+\S+)\s+(?:-u\s+\S+\s+|[-\d]\S*\s+)*/;
const PIPELINE = /(?:[\w/]*\/)?(?:curl|wget)(?:\.exe)?\s(?:"(?:\\.|[^"\\])*"|'[^']*'|\d?>&\d|\|(?!\|)|[^;&|\n])*/;
/** `curl` or `wget` where a command starts, and not as a package to install, with the rest of its pipeline. */
const DOWNLOAD = new RegExp(`${COMMAND_START.source}(?:${PREFIX.source})*${PIPELINE.source}`, 'g');
const FETCHES =
  /\b(?:https?|ftp):\/\/(?!localhost\b|127\.0\.0\.1\b)|\$[{(\w]|\s[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}\/|\s(?:get|sh|install)\.[\w-]+\.[a-z]{2,}/;
const RUN_AT_ONCE =
  /\|\s*(?:sudo\s+(?:-\w+\s+)*)?(?:\w+=\S*\s+)*(?:[\w/]*\/)?(?:env\s+(?:\w+=\S*\s+)*)?(?:(?:ba|da|z|a)?sh|python[\d.]*|perl|ruby|node|php|tar|bsdtar)\b/;
const RUN_BY_SUBSTITUTION = /\b(?:(?:ba|da|z|a)?sh|eval|source)\s+(?:-\w+\s+)*["']?[$<]\(\s*(?:curl|wget)\s/;
const VERIFIES =
  /\bsha(?:256|384|512)?sum\b[^;&|\n]*\s(?:-\w*c\w*|--check)\b|\bsha(?:256|384|512)sum\b[^;&\n]*(?:\|\s*grep\b|\s==?\s)|\bgpg2?\b[^;&|\n]*\s--verify\b|\bgpgv\b|\bcosign\s+verify|\b(?:minisign|signify)\b[^;&|\n]*\s-V|\bgh\s+attestation\s+verify\b|\bslsa-verifier\b|\bopenssl\s+dgst\b[^;&|\n]*\s-verify\b/;

/** A check whose failure is ignored, as by `|| true`. */
const IGNORED = /[^;&\n]*\|\|\s*(?:true\b|:)/g;
/** A command that runs, unpacks or installs a file, with its arguments. */
const USES_FILE =
  /(?<=^|[;&|(\n])\s*(?:sudo\s+)?(?:(?:(?:ba|da|z|a)?sh|python[\d.]*|perl|ruby|node|php|tar|unzip|dpkg)\s|\.?\/(?!\S*bin\/))[^;&|\n]*/g;

/** The list of a `RUN` in JSON form is its words. Comments in a heredoc are no commands. */
const scriptOf = ({ value }: DockerInstruction) => value.replace(/^\s*#.*$/gm, '').replace(/\\\r?\n/g, ' ');

const runs = ({ keyword, value }: DockerInstruction) =>
  keyword === 'RUN' || (keyword === 'ONBUILD' && /^RUN\s/i.test(value));

const downloadsIn = (script: string) =>
  [...script.matchAll(DOWNLOAD)].filter(([command]) => FETCHES.test(command) || RUN_AT_ONCE.test(command));

export const runsDownload = (instruction: DockerInstruction): boolean =>
  runs(instruction) && downloadsIn(scriptOf(instruction)).length > 0;

/** Whether a download goes straight into a program, so that nothing can check it first. */
export function usesAtOnce(instruction: DockerInstruction): boolean {
  const script = scriptOf(instruction);
  return RUN_BY_SUBSTITUTION.test(script) || downloadsIn(script).some(([command]) => RUN_AT_ONCE.test(command));
}

/** The last part of each word that may name a file. */
const fileNamesIn = (command: string) =>
  command
    .split(/[\s"']+/)
    .slice(1)
    .map((word) => word.replace(/^.*\//, ''))
    .filter((name) => /^[\w$].*\w/.test(name));

/** Whether the script, which starts with a download, checks something before it uses what came. */
function checksBeforeUse(download: string, script: string): boolean {
  const checkedAt = script.search(VERIFIES);
  if (checkedAt < 0) return false;
  const names = fileNamesIn(download);
  const uses = script.slice(0, checkedAt).match(USES_FILE) ?? [];
  return !uses.some((use) => fileNamesIn(` ${use}`).some((name) => names.includes(name)));
}

/** Whether a checksum or a signature is checked after each of its downloads, and before another step downloads. */
export function isVerified(instruction: DockerInstruction, later: DockerInstruction[]): boolean {
  const next = later.findIndex(runsDownload);
  const following = later.slice(0, next < 0 ? undefined : next).filter(runs);
  const andLater = (own: string) => [own, ...following.map(scriptOf)].join('\n').replace(IGNORED, '');
  if (!runs(instruction)) return checksBeforeUse(instruction.source, andLater(''));
  const own = scriptOf(instruction);
  return downloadsIn(own).every(({ 0: download, index }) => checksBeforeUse(download, andLater(own.slice(index))));
}

/** The address may be in a variable. One whose value is not known counts by its name. */
export function addsDownload({ keyword, source, args }: DockerInstruction): boolean {
  if (keyword !== 'ADD' && !(keyword === 'ONBUILD' && /^ADD\s/i.test(source))) return false;
  const texts = [source, ...args.filter((arg) => typeof arg === 'string')];
  return texts.some((text) => /(^|[\s"'])((https?|git|ssh):\/\/|git@|\$\{?\w*URL)/.test(text));
}

/** A git source is pinned by its commit. */
export const hasChecksum = ({ source }: DockerInstruction): boolean => /--checksum=\S|#[0-9a-f]{40}\b/.test(source);

const ADDRESS = /(?:\w+:\/\/(?:[^\s/]*@)?|git@|(?<=\s)(?=[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}(?:\/|\s*\|)))([^\s"'?#|;&)]+)/;
const VERSION = /\bv?\d+(?:\.\d+)+|\b[0-9a-f]{12,}\b/g;

/** A step's ID is the same for every `RUN curl`. The addresses tell them apart, less passwords, queries and versions. */
export function nameOfDownload(step: DockerInstruction): string {
  const commands = runs(step) ? downloadsIn(scriptOf(step)).map(([command]) => command) : [step.source];
  const addresses = commands.flatMap((command) => ADDRESS.exec(command)?.[1] ?? command.match(/\$\{?\w+\}?/g) ?? []);
  return [step.id, ...new Set(addresses.map((address) => address.replace(VERSION, '*')))].join(' ');
}
