import { cpSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { project } from '../../tooling/testing/project.ts';

const EXAMPLE = 'docs/examples/two-receivers';
const TEXT = 'upstream/text/webhooks.md';

/** A copy of the example, in which `upstream/` is a repository. */
function example() {
  const copy = project({ '.gitignore': '/upstream/\n/.upheld/\n' });
  cpSync(EXAMPLE, copy.root, { recursive: true, filter: (file) => !['dist', '.upheld'].includes(path.basename(file)) });
  copy.git('init', '-q', '-b', 'main', 'upstream');
  function publish(tag) {
    for (const args of [
      ['add', '-A'],
      ['commit', '-qm', tag],
      ['tag', tag],
    ])
      copy.git('-C', 'upstream', ...args);
  }
  publish('v1.0');
  return { ...copy, publish, edit: (file, change) => copy.write({ [file]: change(copy.read(file)) }) };
}
const findings = ({ gate }) => [...new Set(gate.findings.map(({ rule, id }) => `${rule} ${id}`))].sort();
const changes = (report) => report.changes.map(({ kind, id }) => `${kind} ${id}`);

test('every cell is as the README says', async () => {
  const { json, read } = example();
  const { report, exitCode } = await json('check', '--frozen');
  const cells = [...report.requirements, ...report.excluded].map(({ id, tags, owner = '', targets }) =>
    [
      id,
      tags.join().replace('level-', ''),
      owner,
      ...['gateway', 'edge'].map((name) => targets?.[name].status ?? 'excluded'),
    ].join(' '),
  );
  const expected = [
    'hooks:1.1 1 security pass pass',
    'hooks:1.2 1 security pass pass',
    'hooks:1.3 2 security pass partial',
    'hooks:1.4 3 security excluded excluded',
    'hooks:2.1 1 platform pass gap',
    'hooks:2.2 1 platform pass excluded',
    'hooks:2.3 1 platform excluded pass',
    'hooks:2.4 2 platform pass pass',
    'hooks:3.1 2 operations gap gap',
    'hooks:3.2 3  excluded excluded',
  ];
  expect(cells.sort()).toEqual(expected);
  const rows = read('README.md').match(/^\| `hooks:.*/gm);
  expect(
    rows.map((row) =>
      row
        .split('|')
        .slice(1, 6)
        .map((cell) => cell.replace(/[` ]/g, ''))
        .join(' '),
    ),
  ).toEqual(expected);
  expect(report.decisions.map(({ id, verdict }) => `${id} ${verdict}`)).toEqual([
    'ship-gateway go',
    'ship-edge no-go',
    'payments waiting',
  ]);
  expect(report.summary).toMatchObject({
    ...{ pass: 5, partial: 1, gap: 2, excluded: 2 },
    targets: {
      gateway: { pass: 6, partial: 0, gap: 1, excluded: 3 },
      edge: { pass: 4, partial: 1, gap: 2, excluded: 3 },
    },
  });
  expect([exitCode, report.diagnostics.filter(({ code }) => code !== 'sandbox-fallback')]).toEqual([0, []]);
});

test('its copy and its entry are what an import writes', async () => {
  const { upheld, read, write } = example();
  const state = () => [
    parse(read('upheld.yaml')).standards,
    { ...JSON.parse(read('standards/hooks/upheld-pin.json')), commit: '' },
  ];
  const before = state();
  write({ standards: null, 'upheld.yaml': null });
  expect((await upheld('import', 'hooks', 'upstream#v1.0')).stdout).toContain('Found 10 requirements');
  expect(state()).toEqual(before);
});

test('an update names what changed, and the gate fails until someone gives a reason', async () => {
  const { upheld, json, edit, publish, commit } = example();
  edit('upheld.yaml', (text) => `${text}signOffs: [{ match: ['hooks:1.2'], by: [product-owner] }]\n`);
  expect((await upheld('sign', 'hooks:1.2', '--as', 'product-owner', '--note', 'Read', '--yes')).exitCode).toBe(0);
  commit();
  edit(TEXT, (text) =>
    text
      .replace('300 seconds', '120 seconds')
      .replace(/^\| \*\*1\.4.*\n/m, '$&| **1.5** | The receiver MUST log each use of a key. | 3 |\n'),
  );
  edit(TEXT, (text) => text.replace(/^\| \*\*2\.4.*\n/m, ''));
  publish('v1.1');
  const { stdout } = await upheld('import', 'hooks', '--ref', 'v1.1');
  expect(stdout).toMatch(
    /Reworded: 1 requirement\s+hooks:1\.2\s+- .*300.*\s+\+ .*120.*\s+check: a delivery is good.*\s+sign-off: signoffs\//,
  );
  expect(stdout).toMatch(/Removed: 1 requirement\s+hooks:2\.4\s+- .*\s+check: each refusal says why/);
  expect(stdout).toMatch(/Added: 1 requirement\s+hooks:1\.5/);

  edit('checks/suite.check.ts', (text) => text.slice(0, text.indexOf("check('hooks:2.4'")));
  const { report, exitCode } = await json('check', '--base', 'main');
  expect([exitCode, findings(report)]).toEqual([1, ['removed hooks:2.4', 'stale hooks:1.2']]);
  expect(changes(report)).toContain('excluded hooks:1.5');
  expect((await upheld('accept')).exitCode).toBe(2);
  await upheld('accept', '--reason', 'Version 1.1 was read');
  expect((await upheld('check', '--base', 'main')).exitCode).toBe(0);
});

test.each([
  ['for one target', "match: ['hooks:2.2']", "match: ['hooks:2.2', 'hooks:2.1']"],
  ['for all', "match: ['hooks:* tag=level-3']", "match: ['hooks:* tag=level-3', 'hooks:2.1']"],
])('widening notApplicable %s to hide a failure fails the gate', async (_, narrow, wide) => {
  const { upheld, json, edit, commit } = example();
  commit();
  edit('upheld.yaml', (text) => text.replace(narrow, wide));
  const { report, exitCode } = await json('check', '--base', 'main');
  expect([exitCode, findings(report)]).toEqual([1, ['excluded hooks:2.1']]);
  expect(report.decisions.find(({ id }) => id === 'ship-edge').verdict).not.toBe('go');
  expect([(await upheld('check')).exitCode, (await upheld('accept')).exitCode]).toEqual([1, 2]);
});
