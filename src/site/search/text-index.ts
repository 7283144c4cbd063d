import type { Site } from '../site.ts';
import { passagesOf } from './passages.ts';
import { shardOf, termsOf, WEIGHTS, type Contents, type Passage, type Shard } from './terms.ts';

const TITLE_WEIGHT = 4;

interface Postings {
  last: number;
  list: number[];
}

function shardsOf(passages: Passage[], count: number): Shard[] {
  const byTerm = new Map<string, Postings>();
  // Most words recur, and finding a word's terms costs far more than remembering them.
  const byWord = new Map<string, Postings[]>();

  function postingsOf(term: string): Postings {
    const postings = byTerm.get(term) ?? { last: 0, list: [] };
    byTerm.set(term, postings);
    return postings;
  }

  function add(text: string, passage: number, weight: number): void {
    for (const word of text.split(' ')) {
      let found = byWord.get(word);
      if (!found) byWord.set(word, (found = termsOf(word).map(postingsOf)));
      for (const postings of found) {
        const { last, list } = postings;
        const previous = list[list.length - 1];
        if (previous === undefined || last !== passage) list.push((passage - last) * WEIGHTS + weight);
        else if (previous % WEIGHTS < WEIGHTS - 1) list[list.length - 1] = previous + 1;
        postings.last = passage;
      }
    }
  }

  passages.forEach(([, title, text], passage) => {
    add(title, passage, TITLE_WEIGHT);
    add(text, passage, 1);
  });
  const shards = Array.from({ length: count }, (): Shard => []);
  for (const [term, { list }] of byTerm) shards[shardOf(term, count)]?.push([term, list]);
  return shards;
}

function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= make());
}

/** The full-text index, in files small enough that a search fetches only its own words and results. */
export function textIndexFiles({ readingOrder, requirements }: Site): [string, () => string][] {
  const count = Math.min(512, Math.ceil((readingOrder.length * 5 + requirements.size + 1) / 200));
  const passages = once(() => readingOrder.map(passagesOf));
  const shards = once(() => shardsOf(passages().flat(), count));

  function contents(): Contents {
    let next = 0;
    const documents = readingOrder.map(({ url, title }, index) => {
      const first = next;
      next += passages()[index]?.length ?? 0;
      return { url, title, first };
    });
    return { shards: count, documents };
  }

  const file = (name: string, value: () => unknown): [string, () => string] => [
    `_upheld/search/${name}.json`,
    () => JSON.stringify(value()),
  ];
  return [
    file('contents', contents),
    ...Array.from({ length: count }, (_, index) => file(`terms-${index}`, () => shards()[index])),
    ...readingOrder.map((_, index) => file(`passages-${index}`, () => passages()[index])),
  ];
}
