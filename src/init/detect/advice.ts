import { type Config, CONFIG_FILE, type ConventionSetting, type Reading } from '../../model/config.ts';
import { type Diagnostic, problem, warning } from '../../model/diagnostic.ts';
import { shellWord } from '../../model/escape.ts';
import { someOf } from '../../model/some-of.ts';
import { capped, count } from '../../outputs/wording/layout.ts';
import { findFiles } from '../../platform/project-files.ts';
import type { Candidate } from './candidates.ts';
import { EXTENSIONS } from './sources.ts';
import { type Survey, surveySpecs } from './survey.ts';

const MOST_LISTED = 10;
const DOUBTS = {
  'test-data': ', in what seems test data',
  'no-demands': ', which seem to demand nothing',
  proposal: ', in what seem to be proposals',
  guess: ', too few to be worth reading',
};

/** Rounded down, so that only all of them is 100%. */
const percent = (share: number) => `${Math.floor(share * 100 + 1e-9)}%`;

export const upheldCommand = (name: string, root: string): string =>
  `upheld ${name}${root === '.' ? '' : ` --root ${shellWord(root)}`}`;

const flagsOf = ({ spec, conventions }: Pick<Candidate, 'spec' | 'conventions'>) =>
  [
    ...spec.map((glob) => `--spec ${shellWord(glob)}`),
    ...conventions.map((name) => `--convention ${shellWord(name)}`),
  ].join(' ');

export interface Offer extends Pick<Candidate, 'spec' | 'conventions' | 'requirements' | 'share' | 'doubt'> {
  command: string;
}

/** Each candidate with the command, such as `upheld init`, that takes it. With `isNarrowed`, the user has named files. */
export const offersOf = (candidates: Candidate[], command: string, isNarrowed = false): Offer[] =>
  candidates.map(({ spec, conventions, requirements, share, doubt }) => {
    // `init` and `import` find the same files again, and the globs of a spec with no IDs are many.
    const isFoundAgain = conventions.includes('sections') && !isNarrowed && /^upheld (?:init|import)/.test(command);
    const flags = flagsOf({ spec: isFoundAgain ? [] : spec, conventions });
    return { spec, conventions, requirements, share, doubt, command: `${command} ${flags}` };
  });

/** A glob for all documents of a folder reads better as that folder. */
const included = (spec: string[]) =>
  spec.flatMap((glob) => (glob.startsWith('!') ? [] : glob.replace(`/**/*.${EXTENSIONS}`, '/'))).join(', ');

export const offerLines = (offers: Offer[]): string[] =>
  capped(offers, MOST_LISTED, ({ spec, conventions, requirements, share, doubt, command }) => {
    const what = conventions.includes('sections')
      ? `${count(requirements, 'section')} in ${included(spec)}`
      : count(requirements, doubt === 'guess' ? 'possible marker' : 'requirement');
    const why = doubt ? DOUBTS[doubt] : share === undefined ? '' : `, with ${percent(share)} of the demands`;
    return [`  ${what}${why}:`, `    ${command}`];
  });

/** What a candidate's `spec` leaves out on purpose. */
export function leftOutOf({ editions = [], asides = [], unread = [] }: Partial<Candidate>): Diagnostic[] {
  const notice = (what: string, places: string[], hint: string) =>
    places.length > 0 ? warning('other-editions', `These ${what}, and are left out: ${someOf(places, 20)}.`, hint) : [];
  const change = `change \`spec\` in ${CONFIG_FILE}.`;
  return [
    notice('seem to be other versions or translations of the spec', editions, `To use another, ${change}`),
    notice('seem to be proposals or earlier texts', asides, `If they are part of the spec, ${change}`),
    notice('have demands too', unread, `If they are part of the spec, ${change}`),
  ].flat();
}

export const conventionName = (one: ConventionSetting): string =>
  typeof one === 'string' ? one : 'pattern' in one ? one.pattern : 'table' in one ? 'table' : 'sections';

export function foundIn({
  requirements,
  share,
  spec,
  conventions,
}: Reading & Pick<Offer, 'requirements' | 'share'>): string {
  const names = conventions.map(conventionName);
  const by = names.length > 0 ? `, by the convention ${names.join(', ')}` : '';
  const held = share === undefined ? '' : ` That is ${percent(share)} of the demands.`;
  return `Found ${count(requirements, 'requirement')} in ${included(spec)}${by}.${held}`;
}

/** Why a survey adopted nothing; empty if there is no spec at all. */
export function whyNotAdopted({ candidates, faults, specs, marked }: Survey): Diagnostic[] {
  const choose = 'Run the command of the one that you mean, or name it with --spec and --convention.';
  if (faults.length > 0) {
    const message = `The likeliest spec has ${count(faults.length, 'error')}, so it was not adopted.`;
    return [
      ...faults,
      problem('unclear-spec', message, 'Fix it and run this again, or run its command to take it as it is.'),
    ];
  }
  const [file] = specs;
  if (marked === undefined || file === undefined) {
    const message = 'There is more than one spec here, or more than one way to read it.';
    return candidates.some(({ doubt }) => !doubt) ? [problem('unclear-spec', message, choose)] : [];
  }
  const others = specs.length > 1 ? `, like ${count(specs.length - 1, 'other document')},` : '';
  const lack = marked > 0 ? `only ${percent(marked)} of the demands here have an ID` : 'its demands have no IDs';
  const hint = candidates.some(({ conventions }) => conventions.includes('sections'))
    ? 'With --convention sections, each section that demands something is a requirement, and no file is edited.'
    : 'Name its files with --spec, and add --convention sections.';
  return [problem('unmarked-spec', `${file}${others} reads as a spec, but ${lack}.`, hint, { file })];
}

async function advised(root: string, config: Config, fault: Diagnostic): Promise<Diagnostic> {
  const hasFiles = findFiles(root, config.spec).length > 0;
  const { clauses, asciidoc } = config;
  const { candidates } = await surveySpecs(root, { clauses, asciidoc }, hasFiles ? config.spec : undefined);
  const best = candidates.find(({ doubt }) => hasFiles || !doubt);
  const [convention] = best?.conventions ?? [];
  if (best && !hasFiles) {
    const by = convention ? `, by the convention "${convention}"` : '';
    return { ...fault, message: `${fault.message} There are some in ${best.spec.join(', ')}${by}.` };
  }
  if (!best || !convention) return fault;
  const keywords = config.clauses?.keywords ? undefined : best.reading?.clauses?.keywords;
  const lowerCase = keywords
    ? ` It needs \`clauses: { keywords: [${keywords.join(', ')}] }\` too, which \`init\` writes.`
    : '';
  return {
    ...fault,
    message: fault.message.replace(/\.?$/, () => `, but the convention "${convention}" finds ${best.requirements}.`),
    hint: `Pass --convention ${convention}, or add it to \`conventions\` in upheld.yaml.${lowerCase}`,
  };
}

/** Adds to "No requirements found" where some are, or the convention that would find them. */
export const withAdvice = (root: string, config: Config, diagnostics: Diagnostic[]): Promise<Diagnostic[]> =>
  Promise.all(diagnostics.map((one) => (one.code === 'no-requirements' ? advised(root, config, one) : one)));
