import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { verifyCitations } from '../../commands/cite.ts';
import { sha256 } from '../../platform/project-files.ts';
import { eventually, openBrowser, visit } from '../../tooling/testing/browser.ts';
import { project } from '../../tooling/testing/project.ts';
import { builtOnce } from '../../tooling/testing/showcase.ts';
import { CITATION_INDEX } from './addresses.ts';

const TEXTS = {
  boot: 'The pump MUST start cold.',
  stop: 'The pump MUST stop within 5 s.',
  fresh: 'A panel MUST show every fault.',
  limit: 'The flow MUST stay under 10 l.',
  tape: 'Tapes MUST leave the building.',
  hose: 'Hoses MUST be yellow.',
  logged: 'It MUST be logged.',
  valve: 'The valve MUST open. The valve MUST *fully* close.',
  seal: 'The seal MUST hold.',
  badge: 'Visitors MUST wear a badge.',
};
const row = (id, text, title = '') => `:::requirement[${title}]{id="${id}"}\n${text}\n:::\n\n`;
const block = (id, text, title) => `[requirement,id=${id}]\n.${title}\n${text}\n\n`;
const citation = (id, text) => `r/${id}/?h=${sha256(text.replaceAll('*', '')).slice(0, 12)}`;

/** Each requirement of the first commit is since renumbered, reworded, removed, moved, renamed or replaced. */
async function changedProject() {
  const twin = row('twin.a', TEXTS.logged);
  const made = project({
    'spec/rows.md': row('r1', TEXTS.boot) + row('r2', TEXTS.stop) + row('q1', TEXTS.hose) + row('q2', TEXTS.seal),
    'spec/twins.md': twin + row('twin.b', TEXTS.logged) + row('door', TEXTS.badge) + row('bell', 'It MUST ring.'),
    'spec/main.adoc': '= Main\n\ninclude::part.adoc[]\n\n' + block('valve', TEXTS.valve, 'Valve'),
    'spec/part.adoc': block('limit', TEXTS.limit, 'Flow limit') + block('tape', TEXTS.tape, 'Off-site tapes'),
  });
  made.commit();
  await made.upheld('accept');
  made.write({
    'spec/rows.md': row('r1', TEXTS.boot) + row('r2', TEXTS.fresh) + row('r3', TEXTS.stop) + row('q1', TEXTS.seal),
    'spec/twins.md':
      twin +
      row('door', 'Each exit MUST open outwards.') +
      ':::requirement{id="chime" was="bell"}\nIt MUST ring.\n:::\n',
    'spec/part.adoc': block('limit', TEXTS.limit.replace('10', '20'), 'Flow limit'),
  });
  made.commit();
  made.write({
    'spec/main.adoc': '= Main\n\ninclude::part.adoc[]\n',
    'spec/new.adoc': block('valve', TEXTS.valve, 'Valve'),
  });
  return made;
}
const changedSite = builtOnce(changedProject, 1);

test('a citation follows its text, and shows what was cited where that is gone', async (context) => {
  const { page, home } = await visit(context, changedSite, '');
  for (const [link, lands, says] of [
    [citation('r2', TEXTS.stop), '#r3', /cited text is now r3\..*The ID r2 now names another requirement/],
    [citation('q2', TEXTS.seal), '#q1', /cited text is now q1\. It was cited as q2/],
    [
      citation('limit', TEXTS.limit),
      '#limit',
      /changed since this was cited.*Flow limit The flow MUST stay under 10 l/,
    ],
    [citation('door', TEXTS.badge), '#door', /door may now name another requirement.*wear a badge/],
    [citation('valve', TEXTS.valve), '#valve', /has moved\. It was in spec\/main\.adoc, and is now in spec\/new\.adoc/],
    [citation('tape', TEXTS.tape), 'r/tape/', /was removed.*Off-site tapes Tapes MUST leave the building/s],
    [citation('twin.b', TEXTS.logged), 'r/twin.b/', /was removed.*When it was cited, twin\.b read/s],
    [citation('gone', TEXTS.stop), '#r3', /is now under r3.*history does not show/],
  ]) {
    await page.goto(home + link);
    await page.waitForURL((url) => url.href.includes(lands));
    await eventually(() => page.locator(lands.startsWith('#') ? ':target' : 'main').textContent()).toMatch(says);
  }

  await page.keyboard.press('Control+k');
  await page.keyboard.type('bell');
  await eventually(() => page.getByRole('option').first().innerText()).toContain('bell was renamed to chime');
});

test('the citation of a clause, copied from the disk, leads to that clause', async (context) => {
  const page = await openBrowser(context, { permissions: ['clipboard-read', 'clipboard-write'] });
  await page.goto(pathToFileURL(`${await changedSite()}/spec/new/index.html`).href);
  await page.locator('.upheld-evidence summary').click();
  await page.getByRole('link', { name: 'Clause 1' }).click();
  await eventually(() => page.locator('.upheld-cited').allTextContents()).toEqual(['The valve MUST open.']);

  await page.getByRole('button', { name: 'Copy citation of clause 2' }).click();
  await page.getByText('Copied the citation of valve#2').waitFor();
  const [, link] = /^\[valve#2\]\((file:.*)\)$/.exec(await page.evaluate('navigator.clipboard.readText()'));
  await page.goto(link);
  await page.waitForURL(/spec\/new\/index\.html.*#valve$/);
  await eventually(async () => (await page.locator('.upheld-cited').allTextContents()).join('')).toBe(
    'The valve MUST fully close.',
  );
});

test('`cite --verify` follows a text only where the history shows that it moved', async () => {
  const { root, write } = await changedProject();
  const cited = { r2: TEXTS.stop, q2: TEXTS.seal, limit: TEXTS.limit, tape: TEXTS.tape, 'twin.b': TEXTS.logged };
  write({
    'review.md': Object.entries(cited)
      .map(([id, text]) => `${citation(id, text)}\n`)
      .join(''),
  });
  const verify = async () =>
    (await verifyCitations({ root, select: [`${root}/review.md`] })).map(
      ({ state, message }) => `${state}: ${message}`,
    );
  expect(await verify()).toEqual([
    expect.stringMatching(/^current: .*is now r3\. The ID r2 now names another requirement/),
    expect.stringMatching(/^current: .*is now q1/),
    expect.stringMatching(/^outdated: limit has changed.*"Flow limit": "The flow MUST stay under 10 l\."/),
    expect.stringMatching(/^dead: tape was removed.*"Off-site tapes": "Tapes MUST leave/),
    expect.stringMatching(/^dead: twin\.b was removed/),
  ]);

  write({ '.git': null, 'upheld.lock': null });
  const [renumbered] = await verify();
  expect(renumbered).toMatch(/^outdated: r2 now has a different text\. The cited text is now under r3/);
});

test('a secret that was taken out of the spec does not come back with its earlier text', async () => {
  const token = `ghp_${'a1B2'.repeat(9)}`;
  const earlier = {
    prose: 'The job MUST log in with the password `tulip77`, over SHA256withRSA.',
    address: 'The job MUST use `postgres://app:marigoldpetals@db/main`.',
    assigned: 'The job MUST set `API_TOKEN=quiet-harbour-lights`.',
    shaped: `The job MUST send ${token}.`,
    named: 'The job MUST set `pin=4817`.',
  };
  const { root, upheld, write, read, commit } = project({
    'upheld.yaml': 'redact: [pin]\n',
    'spec/job.md': Object.entries(earlier)
      .map(([id, text]) => row(id, text))
      .join(''),
    'review.md': Object.entries(earlier)
      .map(([id, text]) => citation(id, text.replaceAll('`', '')))
      .join('\n'),
  });
  commit();
  write({ 'spec/job.md': row('prose', 'The job MUST log in over SHA256withRSA.') });
  await upheld('build', '--no-search');

  const verified = JSON.stringify(await verifyCitations({ root, select: [`${root}/review.md`] }));
  for (const shown of [read(`dist/${CITATION_INDEX}`), verified]) {
    expect(shown).toContain('with the password [redacted], over SHA256withRSA');
    expect(shown.match(/\[redacted\]/g).length).toBeGreaterThanOrEqual(5);
    expect(shown).not.toMatch(/tulip|marigold|harbour|ghp_|=4817/);
  }
});
