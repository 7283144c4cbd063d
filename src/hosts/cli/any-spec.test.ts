import { expect, test } from 'vitest';
import { accept, check } from '../../api.ts';
import { permalink } from '../../model/permalink.ts';
import { sha256 } from '../../platform/project-files.ts';
import { project } from '../../tooling/testing/project.ts';

const junit = (...names) =>
  `<testsuite name="kiln">${names.map((name) => `<testcase name="${name}"/>`).join('')}</testsuite>`;
const statesOf = ({ clauses }) => clauses.map(({ state }) => state);
const DOOR = '## Door\n\nIt MUST lock. It MUST lock. It MUST beep.\n';
const VENT = '## Vent\n\nIt MUST open.\n';
const SECTIONS = 'conventions: [{ sections: { root: spec } }]\ntests: [tests.xml]\n';

test('a check or a test proves only the clauses of a section that it names', async () => {
  const { json, write, upheld } = project({
    'upheld.yaml': SECTIONS,
    'spec/kiln.md': DOOR + VENT,
    'tests.xml': junit('[kiln.door] all of it', '[kiln.door#2] again', '[kiln.vent] opens'),
    'checks/door.check.ts': `import { check } from 'upheld';
      check('kiln.door', 'whole', ({ expect }) => expect(1).toBe(1));
      check('kiln.door', 'beeps', { covers: ['MUST beep'] }, ({ expect }) => expect(1).toBe(1));`,
  });
  const first = await json('check');
  expect(statesOf(first.requirement('kiln.door'))).toEqual(['unproven', 'proven', 'proven']);
  expect(first.report.summary).toEqual({ pass: 1, partial: 1, gap: 0 });

  write({ 'tests.xml': junit('[kiln.door#1, kiln.door#2] locks', '[kiln.vent#2] opens') });
  const second = await json('check');
  expect(second.requirement('kiln.door').status).toBe('pass');
  expect(second.requirement('kiln.vent').checks[0].error.message).toContain('clause #2, but kiln.vent has 1.');
  expect((await upheld('cite', 'kiln.door#3')).stdout).toContain('[kiln.door#3](r/kiln.door/');
});

test('a section that moves is renamed, and keeps its tests after that is accepted', async () => {
  const { root, write, commit, read } = project({
    'upheld.yaml': SECTIONS,
    'spec/kiln.md': DOOR + VENT,
    'tests.xml': junit('[kiln.vent] opens'),
  });
  await accept({ root });
  commit();
  write({ 'spec/kiln.md': DOOR, 'spec/air.md': VENT.replace('Vent', 'Flue') });
  const moved = await check({ root, base: 'main', ci: false });
  expect(moved.changes.map(({ message }) => message)).toEqual(['Its title changed.', 'It was kiln.vent.']);
  await accept({ root });
  expect(read('upheld.lock')).toContain('was kiln.vent');
  const { gate, summary } = await check({ root, base: 'main', frozen: true, ci: false });
  expect([gate.verdict, summary.pass]).toEqual(['holds', 1]);
});

test('a text that two sections have is no rename', async () => {
  const { root, write } = project({ 'upheld.yaml': SECTIONS, 'spec/kiln.md': VENT, 'tests.xml': junit('other') });
  await accept({ root });
  write({ 'spec/kiln.md': VENT.replace('Vent', 'Flue') + VENT.replace('Vent', 'Lid') });
  const { gate } = await check({ root, ci: false });
  expect(gate.findings).toMatchObject([{ id: 'kiln.vent', rule: 'removed' }]);
});

test('a text that grew past its colon is stale once, and its old citations stay current', async () => {
  const short = sha256('It MUST log:');
  const spec = '[requirement,id=log]\nIt MUST log:\n\n* heat\n';
  const { root, write, read, json } = project({
    'upheld.yaml': 'tests: [tests.xml]\n',
    'spec/kiln.adoc': 'It MUST stand.\n\n[requirement,id=log]\nIt MUST log:\n',
    'tests.xml': junit('[log] logs'),
    'review.md': `[log](${permalink('log', short)})`,
  });
  await accept({ root });
  write({ 'upheld.lock': read('upheld.lock').replace('upheld-lock 3', 'upheld-lock 2'), 'spec/kiln.adoc': spec });
  const cited = async () => (await json('cite', '--verify', 'review.md')).report.citations[0].state;

  expect((await check({ root, ci: false })).gate.findings).toMatchObject([{ id: 'log', rule: 'stale' }]);
  expect(await cited()).toBe('current');
  await accept({ root, reason: 'The list was always meant' });
  expect((await check({ root, frozen: true, ci: false })).gate.verdict).toBe('holds');
  expect(await cited()).toBe('current');
  write({ 'spec/kiln.adoc': `${spec}* time\n` });
  expect(await cited()).toBe('outdated');
});

test('a run counts the demands in no requirement, and the overview lists them by document', async () => {
  const { upheld, read } = project({
    'spec/kiln.md': '# Kiln\n\nr[door]\nIt MUST lock.\n\nIt MUST vent. It SHALL cool.',
  });
  expect((await upheld('build')).output).toContain('; 2 MUST sentences in no requirement');
  expect(read('dist/index.html')).toMatch(/2 sentences in spec\/kiln.md.*It MUST vent\..*It SHALL cool\./s);
});

test('with a base, a new demand in no requirement is a change, and one that has moved is none', async () => {
  const door = 'r[door]\nIt MUST lock.\n\n';
  const { root, write, commit } = project({ 'spec/kiln.md': door, 'spec/air.md': 'It MUST vent.' });
  await accept({ root });
  commit();
  write({ 'spec/air.md': null, 'spec/flue.md': 'It MUST vent.\n\nIt MUST draw.' });
  const { changes, gate } = await check({ root, base: 'main', ci: false });
  expect(gate.verdict).toBe('holds');
  expect(changes).toEqual([
    {
      id: 'spec/flue.md',
      kind: 'unmarked',
      message: 'Line 3 has a new demand that lies in no requirement: It MUST draw.',
    },
  ]);
});

test('a blank keeps its requirement from passing until `params` fills it', async () => {
  const config = (params) => `tests: [tests.xml]\nstandards: { fire: { params: ${params} } }\n`;
  const { root, write } = project({
    'upheld.yaml': config('{}'),
    'standards/fire/kiln.md': '---\nparameters: { heat: a temperature }\n---\n\nr[top]\nIt MUST stop at {{heat}}.',
    'tests.xml': junit('[fire:top] stops'),
  });
  const judged = async () => (await check({ root, ci: false })).requirements[0];
  expect(await judged()).toMatchObject({ text: 'It MUST stop at [a temperature].', status: 'partial' });
  write({ 'upheld.yaml': config('{ heat: 900 °C }') });
  expect(await judged()).toMatchObject({ text: 'It MUST stop at 900 °C.', status: 'pass' });
});
