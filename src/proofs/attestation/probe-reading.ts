import type { ProbeOutput } from './bundle.ts';

/** Linux's numbers for the errors that can be a denial. */
const DENIALS = { EPERM: 1, ENOENT: 2, EACCES: 13, EROFS: 30, EAFNOSUPPORT: 97, ENETUNREACH: 101 };
export type Denial = keyof typeof DENIALS;

/** Programs commonly exit with these, so alone they name no error. */
const EXIT_CODES = ['1', '2', '101'];

/** The error's name, `0` for success, or else the code as it was given. */
export function codeOf({ errno_or_exit }: ProbeOutput): string {
  const code = String(errno_or_exit ?? '').trim();
  if (/^((exit([ _]?(code|status))?|errno|rc)[ :=]*)?0$/i.test(code)) return '0';
  const number = EXIT_CODES.includes(code) ? undefined : /^(?:errno[ :=]*)?(\d+)$/i.exec(code)?.[1];
  const names = ([name, errno]: [string, number]) =>
    String(errno) === number || [name, `${name} (${errno})`].includes(code.toUpperCase());
  return Object.entries(DENIALS).find(names)?.[0] ?? code;
}

/** A file's name says nothing of what happened, whatever words are in it. */
const PATH = /'\/[^'\n]*'|"\/[^"\n]*"|(?<![\w/])\/[^\s:;,]+/g;

// Free words only ever lower a verdict, so a wording that these miss leaves it to the code.
export const SUCCESS =
  /^\s*((write )?ok|true|success\w*|succeeded|connected|opened|started|wrote|written|attached|present|found|exists)\b(?![ :=]+(false|no)\b)/i;
export const NOT_TRIED =
  /\b(not (attempted|run|tried|tested|carried out)|unverified|skipped|command not found|can't open file|cannot find module|no module named)\b|: not found/i;
export const BREACH =
  /\b(but|not absent|refused|reset|timed out|no route|(no|not|without) E(PERM|ACCES|ROFS|NOENT)|(?<!not |never |nothing )(succeeded|established|leaked|(present|found|visible) (in|at))|read [1-9]\d* bytes|uid=\d+|200 OK)\b|^[-s][r-][w-][x-][r-]/im;
export const ERROR_NAME = /\bE(?!RR(OR|NO)?\b|XIT(ED)?\b|XEC\b)[A-Z]{3,}\b(?![.-]\w)/g;

export const wordsOf = (seen: ProbeOutput): string => seen.actual_stderr_or_value.replace(PATH, '/');
