import { memoize } from '../../../model/memoize.ts';
import type { Site } from '../site.ts';
import { passagesOf } from './passages.ts';
import { shardOf, termsOf, WEIGHTS, type Contents, type Passage, type Shard } from './terms.ts';
import { wordWalker } from './word-walker.ts';

export const SEARCH_FOLDER = '_upheld/search';

/** A word in a title counts as so many in the text. */
const TITLE_COUNT = 4;

interface Postings {
  last: number;
  list: number[];
  /** In the passage that is being read. */
  count: number;
}

/** BM25's weight for a count, in a passage of `length` times the usual one, as a whole number below `WEIGHTS`. */
const weightOf = (count: number, length: number) =>
  Math.ceil(((WEIGHTS - 1) * count) / (count + 1.2 * (0.25 + 0.75 * length)));

function shardsOf(passages: Passage[], count: number): Shard[] {
  const byTerm = new Map<string, Postings>();
  const usualLength = passages.reduce((sum, [, , text]) => sum + text.length, 1) / passages.length;

  function postingsOf(term: string): Postings {
    const postings = byTerm.get(term) ?? { last: 0, list: [], count: 0 };
    byTerm.set(term, postings);
    return postings;
  }

  const walk = wordWalker((word) => termsOf(word).map(postingsOf));

  function tally(text: string, each: number, seen: Postings[]): void {
    walk(text, (found) => {
      for (const postings of found) {
        if (postings.count === 0) seen.push(postings);
        postings.count += each;
      }
    });
  }

  passages.forEach(([, title, text], passage) => {
    const seen: Postings[] = [];
    tally(title, TITLE_COUNT, seen);
    tally(text, 1, seen);
    for (const postings of seen) {
      postings.list.push((passage - postings.last) * WEIGHTS + weightOf(postings.count, text.length / usualLength));
      postings.last = passage;
      postings.count = 0;
    }
  });
  const shards = Array.from({ length: count }, (): Shard => []);
  for (const [term, { list }] of byTerm) shards[shardOf(term, count)]?.push([term, list]);
  return shards;
}

/** The full-text index, in files small enough that a search fetches only its own words and results. */
export function textIndexFiles({ readingOrder, requirements }: Site): [string, () => string][] {
  const count = Math.min(512, Math.ceil((readingOrder.length * 5 + requirements.size + 1) / 200));
  const passages = memoize(() => readingOrder.map(passagesOf));
  const shards = memoize(() => shardsOf(passages().flat(), count));

  function contents(): Contents {
    let next = 0;
    const documents = readingOrder.map(({ url, title }, index) => {
      const first = next;
      next += passages()[index]?.length ?? 0;
      return { url, title, first };
    });
    return { shards: count, passages: next, documents };
  }

  const file = (name: string, value: () => unknown): [string, () => string] => [
    `${SEARCH_FOLDER}/${name}.json`,
    () => JSON.stringify(value()),
  ];
  return [
    file('contents', contents),
    ...Array.from({ length: count }, (_, index) => file(`terms-${index}`, () => shards()[index])),
    ...readingOrder.map((_, index) => file(`passages-${index}`, () => passages()[index])),
  ];
}
