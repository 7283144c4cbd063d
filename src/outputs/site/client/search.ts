import type { RequirementIndex, Row } from '../requirement-index.ts';
import { findByName, formerIdIn } from '../search/ids.ts';
import { shardOf, termsOf, WEIGHTS, type Contents, type Passage, type Shard } from '../search/terms.ts';
import { closeness } from './closeness.ts';
import { isOnDisk, load, loadRequirements } from './load.ts';

const [MOST_BY_TEXT, MOST_BY_NAME] = [20, 100];
/** So many IDs that hold a plain word stand before the passages that do. */
const LEADING_NAMES = 5;

export interface Result {
  url: string;
  title: string;
  /** The title of the document that holds it. */
  within?: string;
  text: string;
  row?: Row;
  /** The former ID by which it was found. */
  was?: string | undefined;
}

const loadContents = () => load<Contents>('_upheld/search/contents.json');
const loadPassages = (document: number) => load<Passage[]>(`_upheld/search/passages-${document}.json`);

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
async function findByText(query: string, { rows }: RequirementIndex): Promise<{ best: Result[]; total: number }> {
  const contents = await loadContents();
  const words = termsOf(query);
  const all = await Promise.all(words.map((word) => scoresOf(word, contents)));
  const found = [...(all[0]?.keys() ?? [])]
    .filter((passage) => all.every((scores) => scores.has(passage)))
    .map((passage) => ({ passage, score: all.reduce((sum, scores) => sum + (scores.get(passage) ?? 0), 0) }))
    .sort((a, b) => b.score - a.score);
  const results = await Promise.all(
    found.slice(0, MOST_BY_TEXT).map(async ({ passage }) => {
      const index = contents.documents.findLastIndex(({ first }) => first <= passage);
      const { url, first, title: within } = contents.documents[index] as Contents['documents'][number];
      const [anchor, title, text] = (await loadPassages(index))[passage - first] as Passage;
      const row = rows.find((one) => one.id === anchor && one.url.startsWith(`${url}#`));
      return { url: row?.url ?? (anchor ? `${url}#${anchor}` : url), title, text, row, ...(anchor && { within }) };
    }),
  );
  const asPhrase = results.filter(
    ({ title, text }) =>
      words.length > 1 && ` ${termsOf(`${title} ${text}`).join(' ')}`.includes(` ${words.join(' ')}`),
  );
  return { best: [...new Set([...asPhrase, ...results])], total: found.length };
}

async function resultOf(row: Row, query: string, hasText: boolean): Promise<Result> {
  const documents = hasText ? (await loadContents()).documents : [];
  const index = documents.findIndex(({ url }) => row.url.startsWith(`${url}#`));
  const passage = index < 0 ? undefined : (await loadPassages(index)).findLast(([anchor]) => anchor === row.id);
  return { url: row.url, title: row.title, text: passage?.[2] ?? row.start ?? '', row, was: formerIdIn(query, row) };
}

export async function search(query: string): Promise<{ results: Result[]; summary: string }> {
  const hasIndex = document.documentElement.dataset.search === 'text';
  const hasText = hasIndex && !isOnDisk;
  const index = await loadRequirements();
  const { rows, starting, start } = findByName(index.rows, query, !hasText);
  const isId = rows.length > 0 && /[^\p{L}\p{M}\s]/u.test(query);
  const { best, total } = hasText ? await findByText(query, index) : { best: [], total: 0 };
  const named = await Promise.all(rows.slice(0, MOST_BY_NAME).map((row) => resultOf(row, query, hasText)));
  const leading = isId ? named : named.slice(0, LEADING_NAMES);
  const ranked = [...leading, ...best, ...named];
  const results = ranked.filter(({ url }, at) => ranked.findIndex((other) => other.url === url) === at);

  const isCut = rows.length > named.length || total > best.length;
  const summary = [
    starting > 1 && `${starting} IDs start with “${start}”.`,
    results.length === 0 && `Nothing found for “${query}”.`,
    results.length > 0 &&
      (isCut
        ? `The best ${results.length} results are shown.`
        : `${results.length} result${results.length === 1 ? '' : 's'}.`),
    hasIndex && isOnDisk && 'From the disk, only IDs and titles are searched.',
  ];
  return { results, summary: summary.filter(Boolean).join(' ') };
}
