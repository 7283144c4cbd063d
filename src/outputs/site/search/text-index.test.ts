import { expect, test } from 'vitest';
import { siteData } from '../../../tooling/testing/site-data.ts';
import { siteFiles } from '../files/site-files.ts';
import { SEARCH_FOLDER } from './text-index.ts';
import { shardOf, WEIGHTS } from './terms.ts';

test('in an index of several shards, a word leads to the requirement that has it', async () => {
  const length = 1000;
  const requirements = Array.from({ length }, (_, index) => ({ id: `item.n${index}`, title: `word${index}` }));
  const { files } = siteFiles(siteData('.', { 'spec/a.md': requirements }), { search: true }).set;
  const read = async (name) => JSON.parse(await files.get(`${SEARCH_FOLDER}/${name}.json`)());

  const word = `word${length - 1}`;
  const postings = new Map(await read(`terms-${shardOf(word, (await read('contents')).shards)}`)).get(word);
  const passages = await read('passages-0');
  expect(postings.map((posting) => passages[Math.floor(posting / WEIGHTS)][0])).toEqual([`item.n${length - 1}`]);
});
