import type { TestCase } from '../evidence/test-case.ts';
import { splitClause } from '../../model/clause-number.ts';
import type { TestReports } from '../../model/config.ts';
import { problem, warning, type Diagnostic } from '../../model/diagnostic.ts';
import type { Requirement } from '../../model/requirement.ts';
import { slipFinder } from './slips.ts';

export type Bindable = Pick<Requirement, 'id' | 'was'>;

/** An entry of `tests`, ready to use. */
export interface ReportSource extends TestReports {
  pattern?: RegExp;
  /** Set once its pattern has found an ID. */
  matched?: true;
}

const MOST_NEAR_MISSES = 100;

const words = (list: string) => list.normalize('NFC').match(/[^\s,;]+/g) ?? [];

function bracketed(name: string): string[] {
  if (!name.includes('[')) return [];
  return (name.match(/\[[^[\]]*\]/g) ?? []).flatMap((bracket) => words(bracket.slice(1, -1)));
}

/** Any short parameter is within a slip or two of some short ID. */
const couldBeId = (word: string) => word.length >= 4 && /\p{L}/u.test(word);

const translated = (word: string, { prefix = '', map = {} }: ReportSource) =>
  prefix + (Object.hasOwn(map, word) ? map[word] : word);

/** Finds the requirements that a case names, and keeps one diagnostic for each name that is no ID. */
export function createBinder(requirements: Bindable[]) {
  const present = new Map([
    ...requirements.flatMap(({ id, was }) => was.map((former) => [former, id] as const)),
    ...requirements.map(({ id }) => [id, id] as const),
  ]);
  const meantBy = slipFinder(requirements.map(({ id }) => id));
  const unknown = new Map<string, Diagnostic>();
  const nearMisses = new Map<string, Diagnostic>();

  function noteUnknown(id: string, testCase: TestCase, report: typeof problem, remedy: string): void {
    const earlier = unknown.get(id);
    if (earlier && (earlier.severity === 'error' || report === warning)) return;
    const failed = testCase.outcome === 'failed' ? 'failed ' : '';
    const message = `The ${failed}test "${testCase.name}" names the requirement "${id}", which does not exist.`;
    const meant = meantBy(id);
    unknown.set(id, report('test-unknown-id', message, meant ? `Did you mean "${meant}"?` : remedy, testCase));
  }

  function byProperty(word: string, testCase: TestCase, source: ReportSource): string | undefined {
    const id = present.get(translated(word, source)) ?? present.get(word);
    if (!id) noteUnknown(word, testCase, problem, 'Correct its "requirement" property, or add the requirement.');
    return id;
  }

  function byPattern(word: string, testCase: TestCase, source: ReportSource): string | undefined {
    source.matched = true;
    const named = translated(word.normalize('NFC'), source);
    const remedy = 'Correct the test, or give the present ID in "map" under "tests" in upheld.yaml.';
    if (!present.has(named)) noteUnknown(named, testCase, testCase.outcome === 'failed' ? problem : warning, remedy);
    return present.get(named);
  }

  function byBracket(word: string, testCase: TestCase, source: ReportSource): string | undefined {
    // Where a pattern finds the IDs, a prefix could turn a parameter such as [1.2.1] into one.
    const lookUp = (one: string) =>
      (source.pattern ? undefined : present.get(translated(one, source))) ?? present.get(one);
    // Go writes the space after a comma as an underscore.
    const id = lookUp(word) ?? (word.startsWith('_') ? lookUp(word.replace(/^_+/, '')) : undefined);
    if (id || nearMisses.size >= MOST_NEAR_MISSES || nearMisses.has(word) || !couldBeId(word)) return id;
    const meant = meantBy(word);
    if (!meant) return undefined;
    const message = `[${word}] in the test "${testCase.name}" is not the ID of a requirement, so it is ignored.`;
    nearMisses.set(word, warning('test-near-miss', message, `Did you mean "${meant}"?`, testCase));
    return undefined;
  }

  /** Each is an ID, with the number of a clause after it where the case gives one. */
  function requirementsOf(testCase: TestCase, sources: ReportSource[]): string[] {
    const { name, classname, suites, properties } = testCase;
    const ids = new Set<string>();
    for (const source of sources) {
      const bind = (word: string, find: typeof byBracket) => {
        const { id: written, clause = '' } = splitClause(word);
        const id = find(written, testCase, source);
        if (id !== undefined) ids.add(id + clause);
      };
      for (const [key, values] of Object.entries(properties)) {
        if (!/^requirements?$/i.test(key)) continue;
        for (const word of values.flatMap(words)) bind(word, byProperty);
      }
      for (const text of [...suites, classname, name]) {
        for (const word of bracketed(text)) bind(word, byBracket);
        if (!source.pattern) continue;
        for (const [, word] of text.matchAll(source.pattern)) if (word) bind(word, byPattern);
      }
    }
    return [...ids];
  }

  return { requirementsOf, diagnostics: () => [...nearMisses.values(), ...unknown.values()] };
}
