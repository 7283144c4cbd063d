import picomatch from 'picomatch';
import { escapePath } from 'tinyglobby';
import { loadDocuments } from '../../inputs/documents/load-documents.ts';
import { type Diagnostic, isProblem } from '../../model/diagnostic.ts';
import { findFiles } from '../../platform/project-files.ts';
import { type Candidate, candidatesOf } from './candidates.ts';
import { sum } from './demands.ts';
import { sectionsCandidate } from './sections-candidate.ts';
import { measureShares } from './shares.ts';
import { BUILT_IN, isLoose, weightOf } from './signs.ts';
import { FIXTURES } from './sources.ts';
import { findSpecFiles } from './spec-files.ts';
import { onlyReading, type Settings, tryConventions } from './trials.ts';

/** How far ahead of the next a candidate must be to be taken unasked. */
const CLEAR_LEAD = 3;
/** One that holds less of the demands than this leaves most of them out. */
const LEAST_SHARE = 0.5;

/** What `init` and `import` set, so that a check proves no more than it quotes. */
export const FINE_CLAUSES = { clauses: { split: 'keyword' } } satisfies Settings;

export interface Survey {
  /** The likeliest first. */
  candidates: Candidate[];
  /** The first, if it is clearly the spec and has no error. */
  adopted?: Candidate;
  /** The errors of the first, if only they stand in its way. */
  faults: Diagnostic[];
  /** Documents that read as a spec, whether or not anything in them is marked. */
  specs: string[];
  /** Set where IDs leave most demands out: the share that they hold together. */
  marked?: number;
}

const conventionOf = ({ conventions: [convention = BUILT_IN] }: Candidate) => convention;
const shareOf = ({ share = 0 }: Candidate) => share;
const scoreOf = (candidate: Candidate) => weightOf(conventionOf(candidate), candidate.requirements);

/** Whether adopting `one` also gives what `other` found. */
function covers(one: Candidate, other: Candidate): boolean {
  const [mine, theirs] = [conventionOf(one), conventionOf(other)];
  if (mine === theirs || one.doubt || other.doubt) return false;
  const isMine = picomatch(one.spec.filter((glob) => !glob.startsWith('!')));
  if (!other.found.every(({ file }) => isMine(file))) return false;
  // Upheld's own markers are read under any convention, and an OGC block often has an anchor too.
  if (theirs === BUILT_IN || (mine.startsWith('ogc') && theirs.startsWith('anchor')))
    return scoreOf(one) >= scoreOf(other) * (isLoose(mine) ? 1 : 0.5) && shareOf(one) >= shareOf(other) / 2;
  const texts = new Set(one.found.map(({ hash }) => hash));
  return scoreOf(one) > scoreOf(other) && other.found.every(({ hash }) => texts.has(hash));
}

/** Upheld's own markers in its own folder: someone has begun already. */
const isBegun = (candidate: Candidate) =>
  conventionOf(candidate) === BUILT_IN && candidate.found.some(({ file }) => file.startsWith('spec/'));

const likeliestFirst = (a: Candidate, b: Candidate) =>
  Number(!b.doubt) - Number(!a.doubt) ||
  Number(isBegun(b)) - Number(isBegun(a)) ||
  shareOf(b) - shareOf(a) ||
  scoreOf(b) - scoreOf(a);

function withoutFixtures(root: string, spec: string[]): string[] {
  const fixture = new RegExp(`^(?:.*?/)??(?:${FIXTURES.slice(1, -1).replaceAll(',', '|')})(?=/)`);
  const folders = new Set(findFiles(root, spec).flatMap((file) => fixture.exec(file)?.[0] ?? []));
  return [...spec, ...[...folders].map((folder) => `!${escapePath(folder)}/**`)];
}

/** Looks through a repository, or the files that `within` matches, for a spec and the convention that it follows. */
export async function surveySpecs(root: string, settings: Settings = FINE_CLAUSES, within?: string[]): Promise<Survey> {
  const specFiles = findSpecFiles(root, within);
  const trials = await tryConventions(root, specFiles.sources, settings);
  const all = trials.flatMap((trial) => candidatesOf(trial, specFiles));
  measureShares(all, specFiles);
  const candidates = all.filter((other) => !all.some((one) => covers(one, other)));
  for (const one of candidates) {
    const alsoRead = all.filter((other) => conventionOf(other) === BUILT_IN && covers(one, other));
    if (alsoRead.length > 0) one.share = Math.min(1, sum([one, ...alsoRead].map(shareOf)));
  }
  candidates.sort(likeliestFirst);
  const survey: Survey = { candidates, faults: [], specs: [...specFiles.demands.keys()] };
  const sure = candidates.filter(({ doubt }) => !doubt);
  const [first, ...rest] = sure;
  const marked = sum(sure.map(shareOf));
  if (!first || (marked < LEAST_SHARE && !isBegun(first))) {
    const sections = await sectionsCandidate(root, settings, within, specFiles);
    return { ...survey, marked, candidates: sections ? [...candidates, sections].sort(likeliestFirst) : candidates };
  }
  // Of two standards, the longer is no more the project's than the shorter.
  const isRival = (other: Candidate) =>
    conventionOf(other) === conventionOf(first) || (!isBegun(first) && shareOf(other) * CLEAR_LEAD > shareOf(first));
  if (rest.some(isRival) || (shareOf(first) < LEAST_SHARE && !isBegun(first))) return survey;

  first.spec = within ?? withoutFixtures(root, first.spec);
  const { spec, conventions } = first;
  const { requirements, diagnostics } = await loadDocuments({ root }, onlyReading({ ...settings, spec, conventions }));
  first.requirements = requirements.length;
  const faults = diagnostics.filter(isProblem);
  return faults.length > 0 ? { ...survey, faults } : { ...survey, adopted: first };
}
