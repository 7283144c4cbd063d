import path from 'node:path';
import type { DraftRequirement } from '../../inputs/documents/draft.ts';
import { groupBy } from '../../model/group-by.ts';

const VERSION = /^(?:v\d+(?:\.\d+)*|\d+(?:\.\d+)+)$/i;
const LANGUAGE = /^[a-z]{2}(?:[-_][a-z]{2,4})?$/i;
const ENGLISH = /(?:^|\/)en(?:[-_][a-z]{2})?(?:\/|$)/i;
/** A few IDs in common are a mistake, which has to be reported. */
export const LEAST_SHARE = 0.25;

/** The folders that hold an older version or a translation of another's requirements. The newest in English stays. */
export function otherEditions(requirements: DraftRequirement[]): string[] {
  const byFolder = groupBy(requirements, ({ file }) => path.posix.dirname(file));
  const rank = (folder: string) => Number(ENGLISH.test(folder));
  const folders = [...byFolder].sort(
    ([one], [other]) => rank(other) - rank(one) || other.localeCompare(one, 'en', { numeric: true }),
  );
  // Without a folder in English beside it, a name of two letters is as likely `ui` or `db`.
  const isTranslated = folders.some(([folder]) => ENGLISH.test(folder));
  const isEdition = (name: string) => VERSION.test(name) || (isTranslated && LANGUAGE.test(name));

  const idsByWork = new Map<string, Set<string>>();
  const others = folders.flatMap(([folder, own]) => {
    const ids = new Set(own.map(({ id }) => id));
    const work = folder.replace(/[^/]+/g, (name) => (isEdition(name) ? '*' : name));
    const known = idsByWork.get(work) ?? new Set<string>();
    const repeats = [...ids].filter((id) => known.has(id)).length;
    idsByWork.set(work, new Set([...known, ...ids]));
    return repeats >= ids.size * LEAST_SHARE ? folder : [];
  });
  return others.sort();
}
