import { type Config, CONFIG_FILE, type ConventionSetting, type Reading } from '../../model/config.ts';
import { type Diagnostic, problem, warning } from '../../model/diagnostic.ts';
import { capped, count } from '../../outputs/wording/layout.ts';
import { findFiles } from '../../platform/project-files.ts';
import type { Candidate } from './candidates.ts';
import { type Survey, surveySpecs } from './survey.ts';

const MOST_LISTED = 10;
const DOUBTS = {
  'test-data': ', in what seems test data',
  'no-demands': ', which seem to demand nothing',
  guess: ', too few to be worth reading',
};
const HOW_TO_MARK = 'Mark one with r[the.id] in Markdown, or [role="requirement", id="the.id"] in AsciiDoc.';

export const shellWord = (word: string): string =>
  /^[\w./:@=-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;

export const upheldCommand = (name: string, root: string): string =>
  `upheld ${name}${root === '.' ? '' : ` --root ${shellWord(root)}`}`;

const flagsOf = ({ spec, conventions }: Pick<Candidate, 'spec' | 'conventions'>) =>
  [
    ...spec.map((glob) => `--spec ${shellWord(glob)}`),
    ...conventions.map((name) => `--convention ${shellWord(name)}`),
  ].join(' ');

export interface Offer extends Pick<Candidate, 'spec' | 'conventions' | 'requirements' | 'doubt'> {
  command: string;
}

/** Each candidate with the command, such as `upheld init`, that takes it. */
export const offersOf = (candidates: Candidate[], command: string): Offer[] =>
  candidates.map(({ found, editions, ...rest }) => ({ ...rest, command: `${command} ${flagsOf(rest)}` }));

export const offerLines = (offers: Offer[]): string[] =>
  capped(offers, MOST_LISTED, ({ requirements, doubt, command }) => [
    `  ${count(requirements, doubt === 'guess' ? 'possible marker' : 'requirement')}${doubt ? DOUBTS[doubt] : ''}:`,
    `    ${command}`,
  ]);

export function editionsLeftOut(folders: string[]): Diagnostic[] {
  const message = `These seem to be other versions or translations of the spec, and are left out: ${folders.join(', ')}.`;
  const hint = `To use another, change \`spec\` in ${CONFIG_FILE}.`;
  return folders.length > 0 ? [warning('other-editions', message, hint)] : [];
}

export const conventionName = (one: ConventionSetting): string =>
  typeof one === 'string' ? one : 'pattern' in one ? one.pattern : 'table' in one ? 'table' : 'sections';

export function foundIn({ requirements, spec, conventions }: { requirements: number } & Reading): string {
  const names = conventions.map(conventionName);
  const by = names.length > 0 ? `, by the convention ${names.join(', ')}` : '';
  return `Found ${count(requirements, 'requirement')} in ${spec.join(', ')}${by}.`;
}

/** Why a survey adopted nothing; empty if there is no spec at all. */
export function whyNotAdopted({ candidates, faults, specs }: Survey): Diagnostic[] {
  const choose = 'Run the command of the one that you mean, or name it with --spec and --convention.';
  if (faults.length > 0) {
    const message = `The likeliest spec has ${count(faults.length, 'error')}, so it was not adopted.`;
    return [
      ...faults,
      problem('unclear-spec', message, 'Mend it and run this again, or run its command to take it as it is.'),
    ];
  }
  if (candidates.some(({ doubt }) => !doubt))
    return [problem('unclear-spec', 'There is more than one spec here, or more than one way to read it.', choose)];
  const [file] = specs;
  if (file === undefined) return [];
  const others = specs.length > 1 ? `, like ${count(specs.length - 1, 'other document')},` : '';
  const flags = flagsOf({ spec: specs.slice(0, 3), conventions: [] });
  const message = `${file}${others} reads as a spec, but has no marker, so none of its MUST sentences has an ID.`;
  return [
    problem('unmarked-spec', message, `See them with \`upheld list --unmarked ${flags}\`. ${HOW_TO_MARK}`, { file }),
  ];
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
  return {
    ...fault,
    message: fault.message.replace(/\.?$/, () => `, but the convention "${convention}" finds ${best.found.length}.`),
    hint: `Pass --convention ${convention}, or add it to \`conventions\` in upheld.yaml.`,
  };
}

/** Adds to "No requirements found" where some are, or the convention that would find them. */
export const withAdvice = (root: string, config: Config, diagnostics: Diagnostic[]): Promise<Diagnostic[]> =>
  Promise.all(diagnostics.map((one) => (one.code === 'no-requirements' ? advised(root, config, one) : one)));
