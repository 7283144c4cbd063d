import { CONFIG_FILE, type Config } from '../model/config.ts';
import { type Diagnostic, type Place, problem } from '../model/diagnostic.ts';
import { didYouMean } from '../model/nearest.ts';
import { STATUSES } from '../model/report.ts';
import type { Requirement } from '../model/requirement.ts';
import { isNegated, type Selectable, SELECTOR_KEYS, type Term, termsMatcher, termsOf } from '../model/selector.ts';
import { selectorsOf } from '../model/standard.ts';
import { baselinesOf, type Setting } from './case/case.ts';
import { createSuggester } from './references.ts';

const FIXED_VALUES: Record<string, readonly string[]> = { level: ['must', 'should', 'may'], status: STATUSES };

function termFault({ key, value }: Term, isFilter: boolean): [message: string, hint: string] | undefined {
  if (key === undefined) return undefined;
  if (key === 'status' && !isFilter)
    return ['uses status=, which only the command line takes', 'Select by ID, tag, owner, file or level.'];
  if (!SELECTOR_KEYS.some((known) => known === key)) {
    return [
      `has the unknown term "${key}="`,
      didYouMean(key, SELECTOR_KEYS, `The terms are ${SELECTOR_KEYS.join('=, ')}=.`),
    ];
  }
  const allowed = FIXED_VALUES[key];
  if (allowed?.includes(value) ?? value !== '') return undefined;
  return [
    `has no valid value for ${key}=`,
    allowed ? didYouMean(value, allowed, `It is one of ${allowed.join(', ')}.`) : 'Put the value right after the =.',
  ];
}

/** Returns a function that finds the faults of selectors, for which `subject` opens the message. */
function selectorJudge(requirements: Requirement[], candidates: Selectable[], isFilter = false) {
  const suggest = createSuggester(requirements);
  const matchAny = (terms: Term[]) => candidates.some(termsMatcher(terms));
  function hintFor(terms: Term[]): string {
    const lone = terms.find((term) => !matchAny([term]));
    if (!lone) return 'Each of its terms matches something, but no requirement has them all.';
    if (lone.key === undefined) return suggest(lone.value);
    const values = candidates.flatMap(
      ({ tags = [], owner = [], file = [] }) => ({ tag: tags, owner, file })[lone.key as 'tag'] ?? [],
    );
    return didYouMean(lone.value, new Set(values), `No requirement has that ${lone.key}.`);
  }
  return (selectors: string[], subject: string, place?: Place): Diagnostic[] =>
    selectors.flatMap((selector) => {
      const terms = termsOf(selector);
      const fault =
        terms.length === 0
          ? ['is empty', 'Give an ID, or a term such as tag=NAME.']
          : terms.map((term) => termFault(term, isFilter)).find(Boolean);
      if (fault) return problem('bad-selector', `The selector "${selector}" ${fault[0]}.`, fault[1] ?? '', place);
      // A status comes and goes with the lock, so it is left out of the question.
      const lasting = terms.filter(({ key }) => key !== 'status');
      if (isNegated(selector) || lasting.length === 0 || matchAny(lasting)) return [];
      const message = subject
        ? `${subject} "${selector}", which matches no requirement.`
        : `"${selector}" matches no requirement.`;
      return problem('no-match', message, hintFor(lasting), place);
    });
}

export function unknownTargets(names: string[], { targets }: Pick<Config, 'targets'>, place?: Place): Diagnostic[] {
  const known = Object.keys(targets);
  const otherwise =
    known.length > 0 ? `The targets are ${known.join(', ')}.` : `Declare it under \`targets\` in ${CONFIG_FILE}.`;
  return names
    .filter((name) => !known.includes(name))
    .map((name) =>
      problem('unknown-target', `There is no target "${name}".`, didYouMean(name, known, otherwise), place),
    );
}

/** Faults in how the config names requirements and targets. `written` is as the specs have them, before `annotate`. */
export function configProblems(config: Config, written: Requirement[], given: Setting): Diagnostic[] {
  const { requirements, byTarget = {}, unselected = [], base } = given;
  const { waivers, decisions, annotate, notApplicable, signOffs } = config;
  const at = ({ line }: { line?: number }) => ({ file: CONFIG_FILE, line });
  const suggest = createSuggester(requirements);
  const isKnown = (id: string) =>
    baselinesOf(given).some((baseline) => baseline.has(id)) ||
    [requirements, base?.requirements].some((all) => all?.some((one) => one.id === id));
  const all = [...requirements, ...unselected];
  // What a standard brings is tried in its own project.
  const isOwn = ({ standard }: { standard?: string }) => standard === undefined;
  const faultsOf = selectorJudge(requirements, all);
  const decisionFaults = selectorJudge(requirements, [all, ...Object.values(byTarget)].flat());
  const annotationFaults = selectorJudge(written, [...written, ...unselected]);
  return [
    ...waivers.flatMap(({ requirement: id, line }) => {
      const message = `A waiver names "${id}", but no requirement has that ID.`;
      return isKnown(id) ? [] : problem('unknown-id', message, suggest(id), at({ line }));
    }),
    ...decisions
      .filter(({ id }, index) => decisions.findIndex((other) => other.id === id) < index)
      .map((decision) => problem('config', `Two decisions have the ID "${decision.id}".`, 'Rename one.', at(decision))),
    ...Object.entries(config.standards).flatMap(([name, standard]) => {
      if (!standard.select) return [];
      const own = all.filter((one) => one.standard === name);
      const place = at({ line: standard.lines?.select ?? standard.line });
      const subject = `The \`select\` of "${name}"`;
      const faults = selectorJudge(own, own)(selectorsOf(name, standard), `${subject} names`, place);
      if (faults.length > 0 || requirements.some((one) => one.standard === name)) return faults;
      return problem('no-match', `${subject} matches no requirement.`, 'Widen it, or remove the standard.', place);
    }),
    ...decisions
      .filter(isOwn)
      .flatMap((one) => decisionFaults(one.requires, `The decision "${one.id}" requires`, at(one))),
    ...annotate.filter(isOwn).flatMap((one) => annotationFaults(one.match, 'An entry of `annotate` names', at(one))),
    ...annotate
      .filter(({ targets, refines }) => targets && refines)
      .map((entry) =>
        problem(
          'config',
          'A requirement has the same parents for every target.',
          'Give `refines` an entry with no `targets`.',
          at(entry),
        ),
      ),
    ...Object.entries(config.targets)
      .filter(([, { report, checks, tests, params }]) => report !== undefined && (checks ?? tests ?? params))
      .map(([name, target]) =>
        problem(
          'config',
          `The target ${name} takes its statuses from \`report\`, so no check runs for it.`,
          'Remove its `checks`, `tests` and `params`, or its `report`.',
          at(target),
        ),
      ),
    ...notApplicable.flatMap((entry) => faultsOf(entry.match, 'An entry of `notApplicable` names', at(entry))),
    ...signOffs.flatMap((entry) => faultsOf(entry.match, 'A rule of `signOffs` names', at(entry))),
    ...[waivers, decisions, annotate, notApplicable, signOffs]
      .flat()
      .flatMap((entry) => unknownTargets(entry.targets ?? [], config, at(entry))),
  ];
}

/** A filter may also name a requirement that only a baseline or the base still holds. */
export function filterProblems(filters: string[], given: Setting): Diagnostic[] {
  if (filters.length === 0) return [];
  const { requirements, base } = given;
  const entries = baselinesOf(given)
    .flatMap((baseline) => [...baseline.values()])
    .filter(({ status }) => status !== 'removed');
  const former = new Set(requirements.flatMap(({ was }) => was));
  const candidates = [...requirements, ...(base?.requirements ?? []), ...entries.map(({ id }) => ({ id }))].filter(
    ({ id }) => !former.has(id),
  );
  return selectorJudge(requirements, candidates, true)(filters, '');
}
