import path from 'node:path';
import { groupBy, groupPairs } from '../../model/group-by.ts';

/** Such as `v2`, `3.1.0`, `spec-v1.2-rc1` or `2025-06-18`: a name, a version, and a mark of an early release. */
const VERSIONED =
  /^(.*?)(?<![\p{L}\d.])(v\d+(?:[._]\d+)*|\d+(?:\.\d+)+|\d{4}-\d\d-\d\d)(?:[-.]?((?:rc|beta|alpha|draft|dev|pre|wip).*))?$/iu;
const UNRELEASED = /^(?:draft|next|dev|wip|unreleased|latest)$/i;
const LANGUAGES = 'ar|bg|cn|cs|de|el|es|fa|fr|he|hu|it|ja|jp|ko|kr|nl|pl|pt|ru|sv|tr|uk|vi|zh';
const TRANSLATED = new RegExp(
  String.raw`^(?:.*?/)??(?:(?:translations?|i18n|l10n|locales?|languages?)/(?!en\b)[a-z]{2}|(?:${LANGUAGES}))(?:[-_][a-z]{2,4})?(?=/)|^.*[._-](?:${LANGUAGES})(?:[-_][a-z]{2,4})?\.\w+$`,
  'i',
);
/** Versions of one text keep some of its sentences. Numbered chapters do not. */
const LEAST_KEPT = 0.25;

interface Edition {
  /** A file or a folder. */
  place: string;
  /** Its folder, and its name less the version. */
  work: string;
  version: string;
  isEarly: boolean;
  demands: string[];
}

function editionsOf(file: string, demands: string[]): Edition[] {
  const steps = file.split('/');
  return steps.flatMap((step, index) => {
    const stem = index === steps.length - 1 ? path.posix.parse(step).name : step;
    const [, name = '', version = '', early] = VERSIONED.exec(stem) ?? [];
    if (!version && !UNRELEASED.test(stem)) return [];
    const place = steps.slice(0, index + 1).join('/');
    const work = `${steps.slice(0, index).join('/')}/${name}`;
    return { place, work, version: version.replace(/^v/i, ''), isEarly: !version || early !== undefined, demands };
  });
}

function shareKept(demands: string[], others: ReadonlySet<string>): number {
  return demands.filter((demand) => others.has(demand)).length / Math.max(1, demands.length);
}

function olderVersions(demands: Map<string, string[]>): string[] {
  const parts = [...demands].flatMap(([file, own]) => editionsOf(file, own));
  const editions = [...groupBy(parts, ({ place }) => place).values()].map((same) => ({
    ...(same[0] as Edition),
    demands: same.flatMap((part) => part.demands),
  }));
  const current = new Set([...demands].flatMap(([file, own]) => (editionsOf(file, []).length > 0 ? [] : own)));
  return [...groupBy(editions, ({ work }) => work).values()].flatMap((versions) => {
    versions.sort(
      (a, b) => Number(a.isEarly) - Number(b.isEarly) || b.version.localeCompare(a.version, 'en', { numeric: true }),
    );
    const places = versions.map(({ place }) => place);
    // They are releases of a text that lies elsewhere, with no version in its name.
    const isRelease = (one: Edition) => one.work.endsWith('/') && shareKept(one.demands, current) >= 2 * LEAST_KEPT;
    if (versions.some(isRelease)) return places;
    const isRepeated = versions.some(
      (one, index) => shareKept(one.demands, new Set(versions[index - 1]?.demands)) >= LEAST_KEPT,
    );
    return isRepeated ? places.slice(1) : [];
  });
}

/** The files and folders that hold other versions or translations of a spec with no IDs. `demands` are by file. */
export function otherCopies(demands: Map<string, string[]>): string[] {
  const files = [...demands.keys()];
  const translations = files.flatMap((file) => TRANSLATED.exec(file)?.[0] ?? []);
  const originals = new Map([...demands].filter(([file]) => !TRANSLATED.test(file)));
  if (originals.size === 0) return olderVersions(demands).sort();
  return [...new Set([...translations, ...olderVersions(originals)])].sort();
}

/** The files that only join others, as the one-page form of a spec does. `demands` are by file. */
export function joinedCopies(demands: Map<string, string[]>): string[] {
  const holders = groupPairs([...demands].flatMap(([file, own]) => [...new Set(own)].map((demand) => [demand, file])));
  return [...demands].flatMap(([file, own]) => {
    const isPart = (other: string) => (demands.get(other)?.length ?? 0) < own.length;
    const isJoined = own.every((demand) => holders.get(demand)?.some(isPart));
    return own.length > 0 && isJoined ? file : [];
  });
}
