import { expect, test } from 'vitest';
import { everythingIn, reporterFlags } from '../../tooling/testing/evidence.ts';
import { project } from '../../tooling/testing/project.ts';
import { checkResult } from '../../tooling/testing/sample-report.ts';
import { checkFile, markdownRequirement } from '../../tooling/testing/specs.ts';
import { describeFailure, failuresOf } from './failures.ts';

const SERVICES = `- name: web
  root: false
- name: db
  password: abc
  root: true
  region: neighbourly
- name: cache
  password: >-
    first half
    second half
  root: true
`;

test('every output counts the subjects, names those that fail, and points at their lines', async () => {
  const { upheld, read, root, commit } = project({
    'upheld.yaml': 'redact: [password]\nsite: { repository: "https://github.com/acme/app" }',
    'spec/a.md': markdownRequirement('a'),
    'services.yaml': SERVICES,
    'users.csv': 'name,password,admin\nann,xy,no\nbob,pq,yes\n',
    'checks/a.check.ts': checkFile(
      `check('a', 'no root', async (t) => t.each('service', await t.evidence.yaml('services.yaml'), (one) => t.expect(one.root, 'root').toBe(false)));`,
      `check('a', 'no admin', async (t) => t.each('user', await t.evidence.csv('users.csv'), (one) => t.expect(one.admin).toBe('no')));`,
    ),
  });
  commit();
  const { stdout } = await upheld('build', '--no-search', '--sandbox', 'node', ...reporterFlags('out'));
  expect(stdout).toContain(`
    fail: no root (1 of 3 services)  checks/a.check.ts:2
      ✗ db: root (new)  services.yaml:5
        expected: false
        actual:   true
          4 |   password: [redacted]
        > 5 |   root: true
          6 |   region: neighbourly
      ✗ cache: root (new)  services.yaml:11
        expected: false
        actual:   true
          10 |     [redacted]
        > 11 |   root: true
`);
  expect(stdout).toContain('2 | ann,[redacted],no\n        > 3 | bob,[redacted],yes');
  for (const file of ['out/csv', 'out/github', 'out/junit', 'out/markdown', 'out/sarif', 'dist/spec/a/index.html']) {
    expect.soft(read(file), file).toMatch(/1 of 3 services[^]*cache/);
  }
  expect(read('out/github')).toMatch(/^::error file=services.yaml,line=5,.*::db: root.*: expected false, actual true/m);
  expect(
    JSON.parse(read('out/sarif')).runs[0].results.map(({ locations }) => locations[0].physicalLocation),
  ).toContainEqual({
    artifactLocation: { uri: 'services.yaml' },
    region: expect.objectContaining({ startLine: 11 }),
  });
  expect(read('dist/spec/a/index.html')).toMatch(
    /href="https:\/\/github.com\/acme\/app\/blob\/\w+\/services.yaml[^"]*#L5"/,
  );
  expect(everythingIn(root, 'dist') + read('out/json')).not.toContain('neighbourly');
});

test('new failures come first, also past the assertions that a result keeps', () => {
  const failed = (subject) => ({
    label: 'TLS',
    passed: false,
    matcher: 'toBe',
    expected: 'true',
    actual: 'false',
    subject,
  });
  const check = checkResult({
    assertions: [failed('a')],
    failures: [
      { subject: 'a', label: 'TLS', count: 1, state: 'known' },
      { label: 'open ports', item: '22', count: 1, state: 'known' },
      { label: 'open ports', item: '23', count: 2, state: 'new' },
      { subject: 'z', label: 'TLS', count: 3, state: 'new' },
    ],
  });
  expect(failuresOf(check).map(describeFailure)).toEqual([
    'open ports: expected none, found 23 ×2 (new), 22 (known)',
    'z: TLS (×3) (new)',
    'a: TLS (known): expected true, actual false',
  ]);
});
