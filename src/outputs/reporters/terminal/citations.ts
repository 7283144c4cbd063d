import type { VerifiedCitation } from '../../../model/citation.ts';
import { formatPlace } from '../../../model/diagnostic.ts';
import { count, page, type Paint } from '../../wording/layout.ts';
import { oneLine } from '../../wording/plain-text.ts';
import { groupBy } from '../../../model/group-by.ts';

/** A line for each citation that is not current or whose requirement has a new ID, then the totals. */
export function renderCitations(citations: VerifiedCitation[], paint: Paint): string {
  if (!citations.length) return 'No citation was found. One looks like r/<id>/?h=…, as `upheld cite` prints it.\n';
  const colours = {
    current: paint.green,
    dead: paint.red,
    outdated: paint.red,
    unpinned: paint.yellow,
    elsewhere: paint.dim,
  };
  const lines = citations.flatMap(({ state, message, now, ...place }) =>
    state === 'current' && !now ? [] : `${oneLine(formatPlace(place))}: ${colours[state](state)}: ${oneLine(message)}`,
  );
  const totals = [...groupBy(citations, ({ state }) => state)].map(([state, { length }]) => `${length} ${state}`);
  return page([lines, [`${count(citations.length, 'citation')}: ${totals.join(', ')}.`]]);
}
