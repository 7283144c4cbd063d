import type { Literals } from '../../../model/survey.ts';
import type { Trial } from './trial.ts';

const OPPOSITES: Record<string, string> = { true: 'false', yes: 'no', on: 'off', enabled: 'disabled' };
const SWITCH = /\b(true|false|yes|no|on|off|enabled|disabled)\b/g;
const NUMBER = /(?<![\w.])\d+(\.\d+)?\b/g;
const LAST_WORD = /\b\w+(?=\W*$)/g;

const oppositeOf = (word: string) => OPPOSITES[word] ?? Object.keys(OPPOSITES).find((key) => OPPOSITES[key] === word);

/** Each form of a line with one value changed, and what that value has become. */
function* editsOf(line: string, { numbers, texts }: Literals): Generator<[edited: string, to: string]> {
  function* replacing(pattern: RegExp, others: (found: string) => unknown[]): Generator<[string, string]> {
    for (const { 0: found, index } of line.matchAll(pattern)) {
      for (const other of others(found).map(String)) {
        if (other !== found) yield [line.slice(0, index) + other + line.slice(index + found.length), other];
      }
    }
  }
  yield* replacing(SWITCH, (word) => [oppositeOf(word)]);
  yield* replacing(NUMBER, () => [0, 999_999_999, ...numbers.flatMap((number) => [number, number + 1])]);
  yield* replacing(LAST_WORD, () => ['altered', ...texts.filter((text) => /^\w+$/.test(text))]);
}

const withText = (file: string, text: string, when: string): Trial => ({
  files: { [file]: Buffer.from(text).toString('base64') },
  when,
});

/** Changes to a file as a whole. */
export function* wholeTextTrials(file: string, text: string, { texts }: Literals): Generator<Trial> {
  yield withText(file, '', `when ${file} is empty`);
  for (const added of texts) yield withText(file, `${text}\n${added}\n`, `when ${file} also holds "${added}"`);
}

/** Changes to each line, for a file that is read as text, or by a program. No line is shown, as it may hold a secret. */
export function* lineTrials(file: string, text: string, literals: Literals): Generator<Trial> {
  const lines = text.split('\n');
  for (const [index, line] of lines.entries()) {
    if (!line.trim()) continue;
    const place = `line ${index + 1} of ${file}`;
    for (const [edited, to] of editsOf(line, literals)) {
      yield withText(file, lines.with(index, edited).join('\n'), `when a value on ${place} becomes ${to}`);
    }
    yield withText(file, lines.toSpliced(index, 1).join('\n'), `when ${place} is deleted`);
  }
}
