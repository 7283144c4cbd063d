import type { Row } from '../requirement-index.ts';
import { closeness, shardOf, termsOf, WEIGHTS, type Contents, type Passage, type Shard } from '../search/terms.ts';
import { load, loadRequirements } from './load.ts';

export const MOST = 20;

export interface Result {
  url: string;
  title: string;
  /** The title of the document that holds it. */
  within?: string;
  text: string;
  row?: Row;
}

/** The exact ID, then a former one, then IDs that start with the query, and so on. */
function findByName(rows: Row[], query: string, inTitles: boolean): Row[] {
  const typed = query.normalize('NFC').toLowerCase().replace(/^#/, '');
  const tests: ((row: Row) => unknown)[] = [
    ({ id }) => id.toLowerCase() === typed,
    ({ was }) => was?.some((id) => id.toLowerCase() === typed),
    ({ id }) => id.toLowerCase().startsWith(typed),
    ({ id }) => id.toLowerCase().includes(typed),
    ({ title }) => inTitles && title.toLowerCase().includes(typed),
  ];
  return [...new Set(tests.flatMap((test) => rows.filter(test)))];
}

async function scoresOf(word: string, { shards, passages }: Contents): Promise<Map<number, number>> {
  const scores = new Map<number, number>();
  for (const [term, postings] of await load<Shard>(`_upheld/search/terms-${shardOf(word, shards)}.json`)) {
    const match = closeness(word, term);
    if (match === 0) continue;
    let passage = 0;
    for (const posting of postings) {
      passage += Math.floor(posting / WEIGHTS);
      scores.set(passage, Math.max(scores.get(passage) ?? 0, match * (posting % WEIGHTS)));
    }
  }
  const rarity = Math.log(1 + passages / scores.size);
  return new Map([...scores].map(([passage, score]) => [passage, score * rarity]));
}

/** The best of the passages that hold every word. Among them, those with the words side by side come first. */
async function findByText(query: string, rows: Row[]): Promise<Result[]> {
  const contents = await load<Contents>('_upheld/search/contents.json');
  const words = termsOf(query);
  const all = await Promise.all(words.map((word) => scoresOf(word, contents)));
  const best = [...(all[0]?.keys() ?? [])]
    .filter((passage) => all.every((scores) => scores.has(passage)))
    .map((passage) => ({ passage, score: all.reduce((sum, scores) => sum + (scores.get(passage) ?? 0), 0) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST);
  const results = await Promise.all(
    best.map(async ({ passage }) => {
      const index = contents.documents.findLastIndex(({ first }) => first <= passage);
      const { url, first, title: within } = contents.documents[index] as Contents['documents'][number];
      const passages = await load<Passage[]>(`_upheld/search/passages-${index}.json`);
      const [anchor, title, text] = passages[passage - first] as Passage;
      const row = rows.find(({ id }) => id === anchor);
      return { url: row?.url ?? (anchor ? `${url}#${anchor}` : url), title, text, row, ...(anchor && { within }) };
    }),
  );
  if (words.length < 2) return results;
  const asPhrase = results.filter(({ title, text }) =>
    ` ${termsOf(`${title} ${text}`).join(' ')}`.includes(` ${words.join(' ')}`),
  );
  return [...new Set([...asPhrase, ...results])];
}

export async function search(query: string): Promise<Result[]> {
  const hasText = document.documentElement.dataset.search === 'text';
  const { rows } = await loadRequirements();
  const byText = hasText ? await findByText(query, rows) : [];
  const named = findByName(rows, query, !hasText).slice(0, byText.length > 0 ? 5 : MOST);
  return [
    ...named.map((row) => byText.find((found) => found.row === row) ?? { ...row, text: row.reason, row }),
    ...byText.filter(({ row }) => !row || !named.includes(row)),
  ].slice(0, MOST);
}
