import { demandsIn, KEYWORDS, LOWER_CASE, sum } from './demands.ts';
import { joinedCopies, otherCopies } from './other-copies.ts';
import { isBoilerplate, isTestData, readSources, type Sources } from './sources.ts';

/** Texts that are not yet, or no longer, the spec. It matches the folder. */
const ASIDE =
  /^(?:.*?\/)??_?(?:(?:[a-z]+[-_])?proposals?|changes|archived?|rfcs|adrs?|decisions|enhancements|oteps|keps|blog|posts|meetings?|minutes|deprecated|obsolete|working-drafts)(?=\/)/i;
/** How a project is run, which it often says with keywords too. In lower case, most of these could be a chapter. */
const OF_THE_PROJECT =
  /(?:^|\/)(?:MAINTAINERS|RELEAS(?:ES?|ING)|RELEASE[-_]\w+|CHANGELOG|HACKING|CHARTER|ROADMAP|COPYING|NOTICES?|IPR|STYLE)\.\w+$/;
const IN_ANY_CASE = /^readme\.|(?:^|\/)(?:contributing|changelog|licen[cs]e|code[-_]of[-_]conduct)\.\w+$/i;
const SPEC_PLACE = /(?:^|\/)(?:specs?|specifications?|requirements)[/.]/i;
const SPEC_TITLE = /^(?:[#=] |title:).*\bspecification\b/im;
/** With keywords in capitals this rare, the spec is written in lower case. */
const RARE = 1 / 5;
const MANY_IN_LOWER_CASE = 15;

/** Where a repository's demands are. */
export interface SpecFiles {
  /** Every document that was looked at. */
  sources: Sources;
  /** Set where its demands are in lower case. */
  keywords?: string[];
  keyword: RegExp;
  /** The number of demands in each document that reads as a spec, those with the most first. */
  demands: Map<string, number>;
  /** Files and folders with other versions or translations. */
  editions: string[];
  /** Folders of proposals and the like, beside a spec that lies elsewhere. */
  asides: string[];
}

export const isWithin = (file: string, places: string[]): boolean =>
  places.some((place) => file === place || file.startsWith(`${place}/`));

export const asideOf = (file: string): string | undefined => ASIDE.exec(file)?.[0];

/** A README below the top opens its folder, and may be part of a spec. */
export function isOfTheProject(file: string): boolean {
  if (SPEC_PLACE.test(file) || /\/README[^/]*$/i.test(file)) return false;
  return (
    OF_THE_PROJECT.test(file) ||
    IN_ANY_CASE.test(file) ||
    (isBoilerplate(file) && /(?:^|\/)[A-Z]{6}[^/]*$|CODE_OF/.test(file))
  );
}

function readsAsSpec(file: string, text: string, capitals: number, all: number): boolean {
  if (isTestData(file)) return false;
  if (isOfTheProject(file)) return /^README/i.test(file) && (capitals >= 3 || (all >= 3 && SPEC_TITLE.test(text)));
  if (capitals > 0 || (all > 0 && SPEC_PLACE.test(file)) || all >= MANY_IN_LOWER_CASE) return true;
  return all >= 3 && (SPEC_TITLE.test(text) || (text.match(/\bshall\b/g)?.length ?? 0) >= 3);
}

/** With `within`, the user has named the files, so none of them is left out. */
export function findSpecFiles(root: string, within?: string[]): SpecFiles {
  const sources = readSources(root, within);
  const isChosen = within !== undefined;
  const documents = [...sources].map(([file, text]) => {
    const all = demandsIn(text, KEYWORDS.anyCase);
    return { file, text, all, capitals: all.length > 0 ? demandsIn(text, KEYWORDS.capitals) : [] };
  });
  const specs = documents.filter(
    ({ file, text, all, capitals }) => isChosen || readsAsSpec(file, text, capitals.length, all.length),
  );
  const byFile = (some: typeof documents) => new Map(some.map(({ file, all }) => [file, all]));
  const editions = isChosen ? [] : otherCopies(byFile(specs));
  const live = documents.filter(
    ({ file }) => !isChosen && !isWithin(file, editions) && !asideOf(file) && !isTestData(file),
  );
  const joined = joinedCopies(byFile(live));
  // Chapters that are too short to read as a spec would be lost with their joined copy.
  if (specs.some(({ file }) => !joined.includes(file) && !isWithin(file, editions))) editions.push(...joined);
  const newest = specs.filter(({ file }) => !isWithin(file, editions));
  const settled = newest.filter(({ file }) => isChosen || !asideOf(file));
  const current = settled.length > 0 ? settled : newest;
  const isLowerCase =
    sum(current.map(({ capitals }) => capitals.length)) < sum(current.map(({ all }) => all.length)) * RARE;
  const counts = current.map(({ file, all, capitals }) => [file, (isLowerCase ? all : capitals).length] as const);
  return {
    sources,
    ...(isLowerCase && { keywords: LOWER_CASE }),
    keyword: isLowerCase ? KEYWORDS.anyCase : KEYWORDS.capitals,
    demands: new Map(counts.filter(([, count]) => count > 0).sort(([, one], [, other]) => other - one)),
    editions,
    asides: [...new Set(newest.flatMap((one) => (current.includes(one) ? [] : (asideOf(one.file) ?? []))))],
  };
}
