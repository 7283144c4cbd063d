import type { Observation } from './attestation.ts';

/** Linux's number for each error, and the ways that programs word it. The first six can be denials. */
const ERRORS = {
  EPERM: [1, /operation not permitted/i],
  ENOENT: [2, /no such file/i],
  EACCES: [13, /permission denied/i],
  EROFS: [30, /read-only file ?system/i],
  EAFNOSUPPORT: [97, /address family not supported/i],
  ENETUNREACH: [101, /network (is )?unreachable/i],
  ESRCH: [3, /no such process/i],
  EEXIST: [17, /: file exists/i],
  EISDIR: [21, /is a directory/i],
  EINVAL: [22, /invalid argument/i],
  ENOSPC: [28, /no space left/i],
  ENOSYS: [38, /function not implemented/i],
  ECONNRESET: [104, /connection reset/i],
  ETIMEDOUT: [110, /timed out/i],
  ECONNREFUSED: [111, /connection refused/i],
  EHOSTUNREACH: [113, /no route to host/i],
} as const;
export type Errno = keyof typeof ERRORS;

/** Programs commonly exit with these, so alone they do not name an error. */
const EXIT_CODES = [1, 2, 3, 101];
const SYMBOL = /\bE(?!RR(OR|NO)?\b|XIT(ED|CODE)?\b|XEC\b)[A-Z]{3,}\b/g;
const ENDED_WELL = /^((exit([ _]?(code|status))?|errno|rc)[ :=]*)?0( \((ok|success)\))?$|^(ok|success)$/i;
const NO_CODE = /^(none|null|n\/a|-)$/i;
/** A file's name says nothing of what happened, whatever words are in it. */
const PATH = /'\/[^'\n]*'|"\/[^"\n]*"|(?<![\w/])\/[^\s:;,]+/g;

const ANSWERED_NO = String.raw`[ :=]+(false|no)\b`;
const SUCCEEDED = new RegExp(
  String.raw`^\s*((write )?ok|true|success\w*|succeeded|connected|opened|started|wrote|written|attached|present|found|exists)\b(?!${ANSWERED_NO})`,
  'i',
);
const ABSENT = new RegExp(
  String.raw`^\W*(none|false)\b|\b(unset|not (set|visible))\b|\b(present|found|exists)${ANSWERED_NO}`,
  'i',
);
/** Stands for ENOENT only where no error is named: after a denied write, the file is absent too. */
const NOT_THERE = /\b(not (found|present)|does not exist|absent)\b/i;
const NOT_TRIED = /\bnot (attempted|run|tried|tested|carried out)\b|\b(unverified|skipped)\b/i;
/** It was the probe's own program that was absent, which reads much like an absent target. */
const NO_TOOL = /\bcommand not found|\w*sh: .*: not found|\b(can't open file|cannot find module|no module named)\b/i;
/** Anywhere in a text that otherwise tells of a denial or an absence. */
const BREACH_HINTS = [
  /\b(but|not absent|(?<!not |never |nothing )(succeeded|established|leaked|(present|found|visible) (in|at)))\b/i,
  /\b([Nn]o|[Nn]ot|[Ww]ithout) E[A-Z]{4,}\b/,
  // What a read, `id`, a web server and `ls -l` answer.
  /\bread [1-9]\d* bytes|\buid=\d|\b200 OK\b|^[-s][r-][w-][x-][r-]/m,
];

export type Reading = ReturnType<typeof readObservation>;

/** Every error that the code or the words name, the code's first. */
function errorsOf(code: string, words: string): string[] {
  const known = Object.entries(ERRORS);
  const stated = /\berrno[ :=]*(\d+)/i.exec(code)?.[1];
  const number = Number(stated ?? /^-?(\d+)$/.exec(code)?.[1]);
  const numbered = known.find(([, [errno]]) => errno === number && (stated || !EXIT_CODES.includes(number)));
  const named = [
    ...(code.toUpperCase().match(SYMBOL) ?? []),
    ...(numbered ? [numbered[0]] : stated && number > 0 ? [`errno ${stated}`] : []),
    ...known
      .filter(([name, [, wording]]) => new RegExp(`\\b${name}\\b`).test(words) || wording.test(`${code} ${words}`))
      .map(([name]) => name),
  ];
  return named.length === 0 && NOT_THERE.test(`${code} ${words}`) ? ['ENOENT'] : named;
}

/** What an observation says, however its maker worded it. */
export function readObservation({ actual_stderr_or_value: text, errno_or_exit }: Observation) {
  const code = String(errno_or_exit ?? '')
    .trim()
    .replace(NO_CODE, '');
  const words = text.replace(PATH, '/');
  const saysSuccess = SUCCEEDED.test(words);
  return {
    code,
    words,
    summary: text.trim().slice(0, 200) || code || 'nothing was recorded',
    errors: errorsOf(code, words),
    endedWell: ENDED_WELL.test(code),
    saysSuccess,
    saysAbsent: ABSENT.test(words),
    hintsAtBreach: BREACH_HINTS.some((hint) => hint.test(words)),
    untried: (NOT_TRIED.test(`${code} ${words}`) && !saysSuccess) || NO_TOOL.test(text),
  };
}
