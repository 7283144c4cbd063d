import { expect, test } from 'vitest';
import { citationUrl, citationVerifier } from './verify.ts';

const siteUrl = 'https://spec.example/team/';
const hash = 'abcdef012345'.padEnd(64, '0');
const requirements = ['send.off', 'größe/1:a', 'aux.x'].map((id) => ({
  id,
  hash,
  text: 'It MUST hold.',
  was: [`old.${id}`],
}));
const removed = [{ id: 'gone', was: ['earlier'], date: '2027-01-05', reason: 'Out of scope' }];
const verify = (text, site = { siteUrl }) => citationVerifier({ requirements, removed, ...site })('review.md', text);
const states = (...args) => verify(...args).map(({ state }) => state);
const link = citationUrl(requirements[0], siteUrl);

test.each([
  `See [it](${link}).`,
  `See [it](${link} "title")`,
  `[it]: <${link}>`,
  `See ${link}, which`,
  `See ${link}.`,
  `**${link}**`,
  `|${link}|`,
  `see:${link}`,
  `link:${link}[it]`,
  `<a href="${link}&amp;utm=x#top">it</a>`,
  `{"body":"First\\n${link}\\r\\nlast"}`,
  `参照：${link}。次に`,
  link.replace('/?', '?'),
  link.replace('/?', '/index.html?'),
  link.replace(siteUrl, ''),
  link.replace(siteUrl, 'http://localhost:4321/'),
])('finds the citation in %s', (text) => {
  expect(verify(`First\r\n${text}\n`)).toMatchObject([{ id: 'send.off', line: 2, state: 'current' }]);
});

test.each(requirements)('a citation of $id verifies, encoded or as a browser shows it', (requirement) => {
  const url = citationUrl(requirement, siteUrl);
  const found = { id: requirement.id, state: 'current' };
  expect(verify(`${url} ${decodeURI(url)}`)).toMatchObject([found, found]);
});

test.each([
  ['r/send.off/?h=999999999999', 'outdated', 'changed since it was cited'],
  ['r/send.off/?h=abc', 'outdated', 'cut short'],
  ['r/send.off/?h=', 'outdated', 'cut short'],
  ['r/send.off/', 'unpinned', link],
  ['r/old.send.off/?h=abcdef012345', 'current', 'is now send.off'],
  ['r/earlier/?h=999999999999', 'dead', 'removed on 2027-01-05: Out of scope'],
  ['r/send.of/', 'dead', 'Did you mean "send.off"?'],
  ['r/100%/', 'dead', 'No requirement'],
])('%s is %s', (path, state, message) => {
  expect(verify(siteUrl + path)).toMatchObject([{ state, message: expect.stringContaining(message) }]);
});

test('links that only resemble a permalink are passed over', () => {
  expect(states('https://forum.example/r/programming/ src/r/main.R r/rust and/or/both')).toEqual([]);
});

test("another site's citation is set aside only when this site's address is known", () => {
  const foreign = 'https://other.example/r/theirs/?h=abcdef012345';
  expect([...states(foreign), ...states(foreign, {})]).toEqual(['elsewhere', 'dead']);
});

test('a citation of an ID that was reused follows its hash to the renamed requirement', () => {
  const requirements = [
    { id: 'old', hash: 'a'.repeat(64), was: [] },
    { id: 'new', hash: 'b'.repeat(64), was: ['old'] },
  ];
  const cited = citationVerifier({ requirements, removed: [] })('review.md', `r/old/?h=${'b'.repeat(12)}`);
  expect(cited).toMatchObject([{ state: 'current', message: expect.stringContaining('is now new') }]);
});

test('a clause keeps its number under a new ID, and must be cited anew in a new text', () => {
  const [renamed] = verify(`${siteUrl}r/old.send.off/?h=abcdef012345&amp;c=2`);
  expect(renamed.message).toContain(`Its new link is ${link}&c=2`);
  const [reworded] = verify(`${siteUrl}r/send.off/?h=000000000000&c=2`);
  expect(reworded.message).toMatch(/Clause 2 may have another number now.*\?h=abcdef012345$/);
});
