import type { Proof } from '../../../model/proof.ts';
import type { Demand, Literals } from '../../../model/survey.ts';

const MOST_OF_EACH = 12;
const NUMBER = /(?<![\w.])-?\d[\d_]*(?:\.\d+)?(?:e\d+)?/g;
const QUOTED = /'([^'\n]{1,80})'|"([^"\n]{1,80})"|`([^`$\n]{1,80})`/g;
const PATTERN = /(?<=[(!=,:&|] ?)\/((?:\\.|[^/\\\n]){1,80})\//g;
const CODE = /\.([cm]?[jt]s|tsx|json)$/;

interface Written {
  proofs: Proof[];
  demands: Demand[];
}

/** A text that a simple regular expression matches, by its first alternative: `dev-` for `^(dev|test)-`. */
const sampleOf = (pattern: string) =>
  pattern.replace(/\((?:\?:)?([^|)]*)[^)]*\)/g, '$1').replace(/\|.*|\.[*?]|\\b|[\^$\\]/g, '');

/** The lines of a side, each with the texts in it. An assertion's expected value may be computed, so it is a line too. */
function linesOf({ proofs, demands }: Written): Map<string, string[]> {
  const lines = new Map<string, string[]>();
  const quoted = (line: string) => [...line.matchAll(QUOTED)].map((match) => match[1] ?? match[2] ?? match[3] ?? '');
  for (const { name, expected } of demands) lines.set(`${name} ${expected}`, quoted(expected));
  for (const { file, text } of proofs.flatMap(({ parts }) => parts)) {
    for (const line of text.split('\n').filter((one) => !/^\s*(import|\/\/|\/?\*)/.test(one))) {
      // In a plain list or in YAML, a text needs no quotes.
      const bare = CODE.test(file) ? [] : (line.match(/[^\s,:'"[\]{}]{2,80}/g) ?? []);
      const samples = [...line.matchAll(PATTERN)].map(([, pattern = '']) => sampleOf(pattern));
      lines.set(line.trim(), [...quoted(line), ...bare, ...samples]);
    }
  }
  return lines;
}

const numbersIn = (line: string) => (line.match(NUMBER) ?? []).map((text) => Number(text.replaceAll('_', '')));

/** Those that only one side has come first. The rest of a changed line follows, since its operator may be new. */
function ranked<T>(before: Map<string, T[]>, now: Map<string, T[]>) {
  const all = (lines: Map<string, T[]>) => new Set([...lines.values()].flat());
  const inBefore = all(before);
  const inNow = all(now);
  const gained = [...inNow].filter((one) => !inBefore.has(one));
  const differing = [...[...inBefore].filter((one) => !inNow.has(one)), ...gained];
  const onChangedLines = [...before].filter(([line]) => !now.has(line)).flatMap(([, found]) => found);
  return { tried: [...new Set([...differing, ...onChangedLines])].slice(0, MOST_OF_EACH), gained };
}

/** The numbers and texts in which two versions of a check differ. `gained` are those that only the new one has. */
export function literalsOf(before: Written, now: Written): Literals & { gained: Set<unknown> } {
  const sides = [linesOf(before), linesOf(now)] as const;
  const withNumbers = (lines: Map<string, string[]>) => new Map([...lines.keys()].map((one) => [one, numbersIn(one)]));
  const numbers = ranked(withNumbers(sides[0]), withNumbers(sides[1]));
  const texts = ranked(...sides);
  const hasLengths = [...sides[0].keys()].some(
    (line) => !sides[1].has(line) && /\.length\b|Length|Items|\.slice\(/.test(line),
  );
  return {
    numbers: numbers.tried,
    texts: texts.tried,
    hasLengths,
    gained: new Set([...numbers.gained, ...texts.gained]),
  };
}
