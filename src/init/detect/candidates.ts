import path from 'node:path';
import picomatch from 'picomatch';
import { escapePath } from 'tinyglobby';
import { inFolderOf } from '../../inputs/documents/conventions/convention.ts';
import type { DraftRequirement } from '../../inputs/documents/draft.ts';
import type { Reading } from '../../model/config.ts';
import { groupBy } from '../../model/group-by.ts';
import { LEAST_SHARE, otherEditions } from './editions.ts';
import { commonFolder, globsFor } from './globs.ts';
import { DEMAND, isLoose } from './signs.ts';
import { isBoilerplate, isTestData, withIncluders } from './sources.ts';
import { asideOf, type SpecFiles } from './spec-files.ts';
import { conventionList, type Trial } from './trials.ts';

/** One way to read part of a repository as a spec. */
export interface Candidate {
  spec: string[];
  conventions: string[];
  requirements: number;
  /** The part of the repository's demands that it holds, from 0 to 1. */
  share?: number;
  /** Why it is not adopted unasked. A `guess` was counted by its looks, and not parsed. */
  doubt?: 'test-data' | 'no-demands' | 'proposal' | 'guess';
  /** Folders with other versions or translations, which `spec` leaves out. */
  editions: string[];
  /** Folders of proposals and the like, which it leaves out too. */
  asides?: string[];
  /** Other files with demands that it does not read. */
  unread?: string[];
  found: DraftRequirement[];
  /** What the config must say, where a flag cannot. */
  reading?: Pick<Reading, 'conventions' | 'clauses'>;
}

const filesOf = (found: DraftRequirement[]) => [...new Set(found.map(({ file }) => file))];
const hasRepeats = (ids: string[]) => new Set(ids).size < ids.length;
const isMost = (found: DraftRequirement[], test: (one: DraftRequirement) => boolean) =>
  found.filter(test).length >= found.length / 2;

/** Where each feature's folder numbers its requirements anew, the folder has to be part of the ID. */
const isNumberedByFolder = (found: DraftRequirement[]) =>
  hasRepeats(found.map(({ id }) => id)) && !hasRepeats(found.map(({ file, id }) => inFolderOf(file, id)));

/** Folders or files that reuse each other's IDs are separate standards. */
function worksIn(found: DraftRequirement[]): DraftRequirement[][] {
  const folder = commonFolder(filesOf(found));
  const depth = folder === '.' ? 0 : folder.split('/').length;
  const parts = [...groupBy(found, ({ file }) => file.split('/')[depth]).values()];
  const holders = groupBy(
    parts.flatMap((part) => [...new Set(part.map(({ id }) => id))]),
    (id) => id,
  );
  const isRival = (part: DraftRequirement[]) =>
    part.filter(({ id }) => (holders.get(id)?.length ?? 0) > 1).length >= part.length * LEAST_SHARE;
  if (parts.length === 1) return parts;
  const works = parts.flatMap(worksIn);
  return parts.some(isRival) || works.length > parts.length ? works : [found];
}

/** Rows and headings that demand nothing pass for requirements only when numbered, and when nothing else does. */
function demandsNothing(found: DraftRequirement[], { demands }: SpecFiles): boolean {
  if (isMost(found, ({ title, text }) => DEMAND.test(`${title} ${text}`))) return false;
  const folders = new Set(filesOf(found).map((file) => path.posix.dirname(file)));
  const isBeside = (file: string) => file.includes('/') && folders.has(path.posix.dirname(file));
  const own = new Set(filesOf(found));
  const isRivalled = [...demands.keys()].some((file) => !own.has(file) && !isBeside(file));
  return isRivalled || !isMost(found, ({ id, file }) => /\d/.test(id) && !isBoilerplate(file));
}

/** It lies among proposals or the like, and the repository has demands elsewhere. */
const isProposal = (found: DraftRequirement[], { demands }: SpecFiles) =>
  found.every(({ file }) => asideOf(file)) && [...demands.keys()].some((file) => !asideOf(file));

function candidatesAmong(all: DraftRequirement[], convention: string, specFiles: SpecFiles): Candidate[] {
  // Proposals, plans and task lists repeat the requirements of a `spec.md`.
  const settled = all.filter(({ file }) => file.endsWith('/spec.md') && !/(^|\/)changes\//.test(file));
  const byName = ['openspec', 'spec-kit'].includes(convention) && settled.length > 0;
  const editions = otherEditions(byName ? settled : all);
  const current = (byName ? settled : all).filter(({ file }) => !editions.includes(path.posix.dirname(file)));
  // A team's features have a folder each under `specs`; elsewhere, such folders are standards of their own.
  const inSpecs = /(?:^|\/)(?:specs?|features|requirements)(?:\/|$)/.test(commonFolder(filesOf(current)));
  const byFolder = convention === 'heading' && inSpecs && isNumberedByFolder(current);

  return (byFolder ? [current] : worksIn(current)).map((found) => {
    const own = new Set(filesOf(found));
    const strangers = filesOf(current).filter((file) => !own.has(file));
    const globs = byName
      ? globsFor([...own], strangers, 'spec.md')
      : globsFor(withIncluders([...own], specFiles.sources), strangers);
    const excluded = editions.filter((folder) => picomatch.isMatch(`${folder}/spec.md`, globs));
    return {
      spec: [...globs, ...excluded.map((folder) => `!${escapePath(folder)}/*`)],
      conventions: byFolder ? ['heading:folder'] : conventionList(convention),
      requirements: found.length,
      ...(isLoose(convention) && demandsNothing(found, specFiles) && { doubt: 'no-demands' as const }),
      ...(isProposal(found, specFiles) && { doubt: 'proposal' as const }),
      editions,
      found,
    };
  });
}

export function candidatesOf({ convention, files, count, found }: Trial, specFiles: SpecFiles): Candidate[] {
  const plain = { conventions: conventionList(convention), editions: [] };
  if (!found) return [{ ...plain, spec: globsFor(files), requirements: count, doubt: 'guess', found: [] }];
  const isAside = ({ file, text }: DraftRequirement) =>
    isLoose(convention) && isBoilerplate(file) && !DEMAND.test(text);
  const outsideTests = found.filter(({ file }) => !isTestData(file));
  const real = outsideTests.every(isAside) ? outsideTests : outsideTests.filter((one) => !isAside(one));
  const candidates = real.length > 0 ? candidatesAmong(real, convention, specFiles) : [];
  // A spec's own chapter may be called `examples`.
  const isTaken = picomatch(candidates.flatMap(({ spec }) => spec.filter((glob) => !glob.startsWith('!'))));
  const tests = found.filter(({ file }) => isTestData(file) && !isTaken(file));
  if (tests.length === 0) return candidates;
  const spec = globsFor(filesOf(tests), filesOf(real));
  return [...candidates, { ...plain, spec, requirements: tests.length, doubt: 'test-data', found: tests }];
}
