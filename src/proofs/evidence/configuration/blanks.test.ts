import { expect, test } from 'vitest';
import { checksProject, resultsOf } from '../../../tooling/testing/sandboxes.ts';

const pod = (privileged) =>
  `apiVersion: v1\nkind: Pod\nmetadata: { name: a }\nspec:\n  containers:\n    - name: a\n      securityContext:\n        privileged: ${privileged}\n`;
const service = (more) => `services:\n  a:\n    image: a\n${more}\n`;
const pods = `const { containers } = await t.evidence.kubernetes(file); t.expect(containers.filter((one) => one.effective.privileged === true)).toEqual([]);`;
const services = (body) => `const [one] = (await t.evidence.compose(file)).services; ${body}`;
const unprivileged = services('t.expect(one.privileged).not.toBe(true);');
const withEnvFile = service('    env_file: a.env\n    environment: { MODE: live }');
const image = (body) => `const { final } = await t.evidence.dockerfile(file); ${body}`;

// The file, the check, its outcome.
const ROWS = [
  [pod(false), pods, 'pass'],
  [pod('$(PRIVILEGED)'), pods, 'missing'],
  [pod('<%= privileged %>'), pods, 'missing'],
  [`#@ load("@ytt:data", "data")\n${pod('#@ data.values.privileged')}`, pods, 'missing'],
  [`${pod(false)}---\n${pod(true).replace('kind', 'Kind')}`, pods, 'partial'],
  [`${pod(false)}---\n- ${pod(true).replaceAll('\n', '\n  ')}`, pods, 'fail'],
  ['{ apiVersion: v1, kind: Status, status: Failure, code: 403 }', pods, 'missing'],
  [service("    privileged: '{{ privileged }}'"), unprivileged, 'missing'],
  [service('{% if debug %}\n    privileged: true\n{% endif %}'), unprivileged, 'missing'],
  [withEnvFile, services("t.expect(one.environment.DEBUG).not.toBe('true');"), 'partial'],
  [withEnvFile, services("t.expect(one.environment).toEqual({ MODE: 'live' });"), 'pass'],
  [
    service('networks:\n  n:\n    name: ${NAME}'),
    services("t.expect(one.topLevel.networks.n.name).not.toBe('host');"),
    'missing',
  ],
  ['FROM a\nARG NAME=""\nUSER $NAME', image("t.expect(final.user).not.toBe('root');"), 'fail'],
  [
    'FROM a\nARG PORTS="22 80"\nEXPOSE $PORTS',
    image("t.expect(final.instructions[2].args).not.toContain('22');"),
    'fail',
  ],
  [
    '[mysqld]\nport = 1\n!includedir /etc/mysql/conf.d',
    "t.expect((await t.evidence.ini(file)).mysqld.port).toBe('1');",
    'missing',
  ],
];

test('what a file leaves to another tool or another file earns no pass', async () => {
  const checks = ROWS.map(([, body], at) => [`c${at}`, [{}, `const file = 'file-${at}'; ${body}`]]);
  const files = ROWS.map(([text], at) => [`file-${at}`, text]);
  const results = await resultsOf(checksProject({}, Object.fromEntries(checks), Object.fromEntries(files)));
  for (const [at, [text, , outcome]] of ROWS.entries()) expect.soft(results[`c${at}`].outcome, text).toBe(outcome);
});
