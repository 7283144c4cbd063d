import path from 'node:path';
import { expect, test } from 'vitest';
import {
  openBrowser,
  requirementOn,
  sectionOn,
  serveFolder,
  violationsOn,
  visit,
} from '../../tooling/testing/browser.ts';
import { summariseLock } from '../../pipeline/site-data/lock-summary.ts';
import { project } from '../../tooling/testing/project.ts';
import { builtOnce } from '../../tooling/testing/showcase.ts';
import { serveSite, siteData } from '../../tooling/testing/site-data.ts';
import { checkFile, markdownRequirement, stateCheck } from '../../tooling/testing/specs.ts';
import { hostLinks, upstreamLinks } from './hosts.ts';

const inDays = (days) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);
const SOON = inDays(10);
const LIGHTS = Array.from({ length: 9 }, (_, n) => `light.n${n}`);
const waiver = (id, reason, expires) => `  - { requirement: ${id}, by: ana, reason: ${reason}, expires: ${expires} }\n`;

const CONFIG = `approvers: [ana]
site: { repository: 'https://code.example/team/bike', repositoryKind: gitea }
decisions:
  - { id: night, title: Ride at night, requires: [light.*], enforce: true }
  - { id: sell, title: Sell it, requires: [light.*, safe] }
waivers:
${LIGHTS.map((id, n) => waiver(id, 'Lamps are on order', n === 0 ? SOON : '2999-01-01')).join('')}`;

const BRAKES = [
  markdownRequirement('safe', 'The parts of safety follow.'),
  markdownRequirement('brakes', 'Both wheels stop.', 'refines="safe"'),
  markdownRequirement(
    'brakes.rear',
    'The rear wheel MUST stop.',
    'refines="brakes" owner="ben" action="Fit the cable"',
  ),
  markdownRequirement('frame', 'The parts of the frame follow.'),
  markdownRequirement('frame.weld', 'Welds MUST hold.', 'refines="frame"'),
].join('');

const cited = {};

async function bike() {
  const made = project({
    'upheld.yaml': CONFIG,
    'spec/brakes.md': BRAKES,
    'spec/lights.md': LIGHTS.map((id) => markdownRequirement(id)).join(''),
    'spec/parts.md': ['bell', 'horn', 'seat'].map((id) => markdownRequirement(id, `The ${id} MUST work.`)).join(''),
    'checks/bike.check.ts': checkFile(stateCheck('frame.weld'), stateCheck('seat'), stateCheck('horn')),
    'state.json': { 'frame.weld': true, seat: true, horn: true },
  });
  await made.upheld('accept');
  made.commit();
  cited.bell = (await made.json('list')).requirement('bell').hash.slice(0, 12);
  const parts = [
    markdownRequirement('chime', 'The bell MUST work.', 'was="bell"'),
    markdownRequirement('seat', 'The seat MUST be soft.'),
  ];
  made.write({ 'spec/parts.md': [...parts, markdownRequirement('horn', 'The horn MUST work.')].join('') });
  await made.upheld('accept', '--reason', 'Riders asked for comfort');
  made.commit();
  made.write({
    'upheld.yaml': CONFIG + waiver('horn', 'Horns are out of scope', '2999-01-01'),
    'spec/parts.md':
      parts.join('').replace('was="bell"', '') + markdownRequirement('bell', 'The new bell MUST be brass.'),
    'checks/bike.check.ts': checkFile(stateCheck('frame.weld'), stateCheck('seat')),
  });
  return made;
}
const bikeSite = builtOnce(bike, 0);

test('a gate that holds by waivers says so, and lists each with its approver, reason and expiry', async (context) => {
  const { page, home } = await visit(context, bikeSite, '');
  expect(await page.locator('.upheld-verdict h2').innerText()).toMatch(/holds.*waivers/);
  expect(await (await fetch(`${home}badges/gate.svg`)).text()).toContain('holds with waivers');
  const waivers = await page.locator('#upheld-waivers li').allTextContents();
  expect(waivers).toHaveLength(10);
  expect(waivers[0]).toMatch(new RegExp(`light\\.n0.*Lamps are on order.*ana.*${SOON}`));
  expect((await sectionOn(page, 'lapses')).match(/light\.n\d/g)).toEqual(['light.n0']);
  const indentOf = (selector) =>
    page
      .locator(`#upheld-waivers ${selector}`)
      .first()
      .evaluate((one) => getComputedStyle(one).paddingLeft);
  expect(await indentOf('summary'), 'the folded rest lines up with the list').toBe(await indentOf('li'));
  expect(await violationsOn(page)).toEqual([]);
});

test('a decision leads with what is open, down to the child and who acts, and nothing is said twice', async (context) => {
  const { page } = await visit(context, bikeSite, '');
  const first = page.locator('#upheld-decision-sell > ul > li').first();
  expect(await first.innerText()).toMatch(/safe[^]*The rear wheel MUST stop[^]*Next for ben: Fit the cable/);
  expect((await page.locator('main').textContent()).match(/Fit the cable/g)).toHaveLength(1);
  expect(await sectionOn(page, 'attention')).not.toMatch(/light\.|brakes/);

  await page.locator('main').getByRole('link', { name: 'ben', exact: true }).click();
  expect(await page.locator('section:has(> :target)').innerText()).toMatch(
    /brakes\.rear[^]*Fit the cable[^]*Holds up: Sell it/,
  );
  await page.getByRole('link', { name: 'Tree' }).click();
  await page.waitForURL(/tree/);
  expect(await page.locator('.upheld-tree .upheld-tree .upheld-id').allTextContents()).toEqual(['brakes.rear']);
});

test('a gap that has left its parent says that the gate objects', async () => {
  const spec = (link) => markdownRequirement('bike') + markdownRequirement('bell', 'It MUST ring.', link);
  const made = project({ 'spec/main.md': spec('refines="bike"') });
  await made.upheld('accept');
  made.commit();
  made.write({ 'spec/main.md': spec('') });
  expect((await made.upheld('build', '--base', 'main')).exitCode).toBe(1);
  expect(made.read('dist/spec/main/index.html')).toMatch(/data-finding="unlinked">.*no longer refines bike/);
});

test('an accepted reason shows with no base, and the trend counts a passing parent', async (context) => {
  const { page, home } = await visit(context, bikeSite, '');
  expect(await sectionOn(page, 'accepted')).toMatch(/Riders asked for comfort.*seat/);
  expect(await page.locator('.upheld-axis').innerText()).toMatch(/4 of 17 pass[^]*4 of 17 pass/);
  await page.goto(`${home}spec/parts/`);
  expect(await requirementOn(page, 'seat').innerText()).toMatch(/Accepted on .*\(text changed\): Riders asked/);
});

test('a link says when it has followed a rename or a move, and a hash tells which of two bearers of an ID', async (context) => {
  const { page, home } = await visit(context, bikeSite, 'r/horn/');
  expect(await page.locator('main').innerText()).toContain('Horns are out of scope');
  for (const [link, id, notices] of [
    [`r/bell/?h=${cited.bell}`, 'chime', [/renamed.*bell, which is now chime/]],
    ['r/bell/', 'bell', []],
    ['spec/brakes/#seat', 'seat', [/has moved/]],
    [`spec/parts/?h=${cited.bell}#bell`, 'chime', [/renamed/]],
    ['r/bell/?h=000000000000', 'bell', [/changed since this was cited/]],
  ]) {
    await page.goto(home + link);
    await page.waitForURL(new RegExp(`spec/parts/(\\?h=\\w+)?#${id}$`));
    expect(await page.locator(':target .upheld-notice').allTextContents(), link).toEqual(
      notices.map((text) => expect.stringMatching(text)),
    );
  }
});

test('a source link names a line only where the commit holds it', async (context) => {
  const { page, home } = await visit(context, bikeSite, 'spec/brakes/');
  const place = (id) => requirementOn(page, id).locator('.upheld-facts .upheld-place');
  expect(await place('safe').getAttribute('href')).toMatch(
    /bike\/src\/commit\/\w{40}\/spec\/brakes\.md\?display=source#L1$/,
  );
  for (const address of ['spec/parts/', 'source/checks/bike.check.ts/']) {
    await page.goto(home + address);
    expect(await page.locator('a[href*="code.example"]').count()).toBe(0);
  }
});

test.for([
  ['https://github.com/a/b.git', 'a.adoc', 'https://github.com/a/b/blob/c0/a.adoc?plain=1#L3'],
  ['https://github.com/a/gitlab', 'a.ts', 'https://github.com/a/gitlab/blob/c0/a.ts#L3'],
  ['https://gitlab.com/a/b', 'a.MD', 'https://gitlab.com/a/b/-/blob/c0/a.MD?plain=1#L3'],
  ['https://me:token@codeberg.org/a/b', 'a.md', 'https://codeberg.org/a/b/src/commit/c0/a.md?display=source#L3'],
  ['https://bitbucket.org/a/b', 'a.md', 'https://bitbucket.org/a/b/src/c0/a.md?fileviewer=file-view-default#lines-3'],
])('%s has its own form of a link to a line', ([repository, file, link]) => {
  expect(hostLinks({ repository }, 'c0').file({ file, line: 3 })).toBe(link);
});

test("a standard's SSH address leads to its pages, and a path on a disk to none", () => {
  const homes = ['git@github.com:a/b.git', 'ssh://git@gitlab.com:22/a/b', '/srv/git/b'].map(
    (source) => upstreamLinks({ folder: 's', source, commit: 'c0' })?.home,
  );
  expect(homes).toEqual(['https://github.com/a/b/', 'https://gitlab.com/a/b/', undefined]);
});

test('an invalid run keeps every permalink', async (context) => {
  const page = await openBrowser(context);
  const spec = { 'spec/a.md': markdownRequirement('kept', 'It MUST stay.', 'was="old"') };
  const { root, write, upheld } = project({ ...spec, 'other/b.md': markdownRequirement('unread') });
  write({ 'upheld.yaml': "spec: ['spec/*.md', 'other/*.md']" });
  await upheld('build');
  write({ 'upheld.yaml': 'spec: [' });
  expect((await upheld('build')).exitCode).toBe(2);
  const home = await serveFolder(path.join(root, 'dist'));
  await page.goto(`${home}r/old/`);
  await page.waitForURL(`${home}spec/a/#kept`);
  expect((await page.goto(`${home}r/unread/`)).status()).toBe(200);
  expect(await page.locator('main').innerText()).toMatch(/This run has errors[^]*cannot be shown now/);
  expect(await violationsOn(page)).toEqual([]);
});

test("the trend's days are all in UTC", async () => {
  const dates = ['2026-03-01T23:30:00-05:00', '2026-03-03T01:00:00+09:00'];
  const trend = dates.map((date) => ({ commit: 'c0', date, summary: { pass: 1, partial: 0, gap: 0 } }));
  const overview = await (await fetch(await serveSite(siteData('', {}, { trend })))).text();
  expect(new Set(overview.match(/2026-03-\d\d/g))).toEqual(new Set(['2026-03-02']));
});

test('the trend counts a passing parent in a version 1 lock too', () => {
  const entry = (id, status, more = '') => `requirement ${id}\n  status ${status}\n  hash ${'0'.repeat(64)}\n${more}\n`;
  const lock = `upheld-lock 1\n\n${entry('child', 'pass', '  check pass "holds" in "checks/a.check.ts"\n')}${entry('parent', 'gap')}end\n`;
  const present = (clauses) => [
    { id: 'parent', was: [], refines: [], clauses },
    { id: 'child', was: [], refines: ['parent'], clauses: [] },
  ];
  expect(summariseLock(lock, present([]))).toEqual({ pass: 2, partial: 0, gap: 0 });
  expect(summariseLock(lock, present(['It MUST hold.']))).toEqual({ pass: 1, partial: 1, gap: 0 });
});
