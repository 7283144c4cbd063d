import type { TestCase } from '../evidence/test-case.ts';
import { problem, warning, type Diagnostic } from '../model/diagnostic.ts';
import { didYouMean, nearest } from '../spelling/nearest.ts';

const words = (list: string) =>
  list
    .normalize('NFC')
    .split(/[\s,]+/)
    .filter(Boolean);

const bracketed = (name: string) => [...name.matchAll(/\[([^[\]]*)\]/g)].flatMap(([, inside = '']) => words(inside));

/** Any short parameter is within a slip or two of some short ID. */
const couldBeId = (word: string) => word.length >= 4 && /\p{L}/u.test(word);

/** Finds the requirements that a case names, and adds a diagnostic for each name that is no ID, once. */
export function binder(knownIds: Set<string>, diagnostics: Diagnostic[]): (testCase: TestCase) => string[] {
  const seen = { properties: new Set<string>(), brackets: new Set<string>() };
  const isNew = (word: string, among: Set<string>) => !knownIds.has(word) && !among.has(word) && among.add(word);

  return (testCase) => {
    const { name, classname, suites, properties } = testCase;
    const declared = Object.entries(properties)
      .filter(([key]) => /^requirements?$/i.test(key))
      .flatMap(([, values]) => values.flatMap(words));
    const mentioned = [...suites, classname, name].flatMap(bracketed);

    for (const word of declared) {
      if (!isNew(word, seen.properties)) continue;
      const message = `The test "${name}" names the requirement "${word}", which does not exist.`;
      const hint = didYouMean(word, knownIds, 'Correct its "requirement" property, or add the requirement.');
      diagnostics.push(problem('test-unknown-id', message, hint, testCase));
    }
    for (const word of mentioned) {
      const meant = couldBeId(word) && isNew(word, seen.brackets) && nearest(word, knownIds);
      if (!meant) continue;
      const message = `[${word}] in the test "${name}" is no requirement's ID, so it binds nothing.`;
      diagnostics.push(warning('test-near-miss', message, `Did you mean "${meant}"?`, testCase));
    }
    return [...new Set([...declared, ...mentioned])].filter((word) => knownIds.has(word));
  };
}
