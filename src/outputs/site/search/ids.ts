import { idOfPermalinkFolder } from '../../../model/permalink.ts';
import type { Row } from '../requirement-index.ts';

/** What was typed, then the ID in it without the marks that come along when one is pasted. */
function readingsOf(query: string): string[] {
  const typed = query.normalize('NFC');
  const linked = /\br\/([^/?#]+)\/(?:index\.html)?(?:[?)]|$)|^https?:[^#]*#([^\s)]+)/.exec(typed);
  const bare = typed
    .replace(/^[\s`'"“‘(<*_]*(r\[(\w+ )?|\[+#?|#)?/, '')
    .replace(/[\s`'"”’)>*_\].,;:!?]+$/, '')
    .replace(/\+\d*$/, '');
  const inLink = (linked?.[1] ?? linked?.[2] ?? '').replace(/(%[\da-f]{2})+/gi, (bytes) =>
    bytes.toLowerCase().replaceAll('%', '~'),
  );
  return [...new Set([typed, idOfPermalinkFolder(inLink), bare])].filter(Boolean);
}

export interface Named {
  /** The exact ID, then a former one, then IDs that start with the query, and so on. */
  rows: Row[];
  /** How many IDs start with `start`. */
  starting: number;
  start: string;
}

export function findByName(rows: Row[], query: string, inTitles: boolean): Named {
  const readings = readingsOf(query);
  const where = (holds: (name: string) => boolean, namesOf: (row: Row) => (string | undefined)[] = ({ id }) => [id]) =>
    rows.filter((row) => namesOf(row).some((name) => name && holds(name.toLowerCase())));
  const formerly = ({ was = [] }: Row) => was;
  const exact = readings.flatMap((reading) => {
    const isSame = (name: string) => name === reading.toLowerCase();
    return [...rows.filter(({ id }) => id === reading), ...where(isSame), ...where(isSame, formerly)];
  });
  for (const start of readings) {
    const part = start.toLowerCase();
    const holdsPart = (name: string) => name.includes(part);
    const starting = where((name) => name.startsWith(part));
    const titled = inTitles ? where(holdsPart, (row) => [row.title, row.start]) : [];
    const partly = [...starting, ...where(holdsPart), ...where(holdsPart, formerly), ...titled];
    if (partly.length > 0) return { rows: [...new Set([...exact, ...partly])], starting: starting.length, start };
  }
  return { rows: [...new Set(exact)], starting: 0, start: query };
}

/** The former ID of a row that the query names, or that holds the query while the present ID does not. */
export function formerIdIn(query: string, { id, was = [] }: Row): string | undefined {
  const readings = readingsOf(query).map((reading) => reading.toLowerCase());
  const holdsQuery = (name: string) => readings.some((reading) => name.toLowerCase().includes(reading));
  return (
    was.find((name) => readings.includes(name.toLowerCase())) ?? (holdsQuery(id) ? undefined : was.find(holdsQuery))
  );
}
