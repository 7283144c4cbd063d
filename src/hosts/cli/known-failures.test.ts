import { expect, test } from 'vitest';
import { project } from '../../tooling/testing/project.ts';
import { checkFile, markdownRequirement } from '../../tooling/testing/specs.ts';

const BODIES = {
  each: `await t.each('pod', pods, (pod) => { t.expect(pod.root, 'root').toBe(false); });`,
  soft: `for (const pod of pods) t.expect.soft(pod.root, pod.id).toBe(false);`,
  texts: `t.expect(pods.filter((pod) => pod.root).map((pod) => pod.id)).toEqual([]);`,
  objects: `t.expect(pods.filter((pod) => pod.root)).toHaveLength(0);`,
};
const READ = `const pods = []; for (const id of await t.evidence.glob('pods/*')) pods.push({ id, ...(await t.evidence.json(id)) });`;
const pod = (name, root) => ({ [`pods/${name}.json`]: { root, about: `The pod ${name}. `.repeat(20) } });

test('a known failure hides no new one, however the check is written, and follows its file', async () => {
  const { upheld, json, write, read, commit, git } = project({
    'spec/main.md': Object.keys(BODIES)
      .map((id) => markdownRequirement(id))
      .join(''),
    'checks/pods.check.ts': checkFile(
      ...Object.entries(BODIES).map(([id, body]) => `check('${id}', 'no root', async (t) => { ${READ} ${body} });`),
    ),
    ...pod('api', true),
    ...pod('db', false),
    ...pod('web', false),
  });
  expect((await upheld('accept', '--reason', 'Start')).output).toMatch(/texts, objects stops at its first failure/);
  commit();
  git('checkout', '-qb', 'change');
  const findings = async (...flags) =>
    (await json('check', '--base', 'main', ...flags)).report.gate.findings.map(({ rule, id }) => `${rule} ${id}`);

  write({ ...pod('api', false), ...pod('db', true) });
  expect(await findings()).toEqual(['regressed each', 'regressed soft', 'regressed texts']);
  write({ ...pod('api', true) });
  expect(await findings()).toEqual(['regressed each', 'regressed soft', 'regressed texts', 'regressed objects']);

  write(pod('db', false));
  git('mv', 'pods/api.json', 'pods/gateway.json');
  expect((await upheld('accept', '--base', 'main')).exitCode).toBe(0);
  expect(read('upheld.lock')).toContain('    failure "pods/gateway.json" "root"\n');
  expect(await findings('--frozen')).toEqual([]);
});

test('a known failure hides no later assertion, no other key of a mapping and no evidence that is lost', async () => {
  const bodies = {
    later: `await t.each('pod', [pod], () => { t.expect(pod.root, 'root').toBe(false); t.expect(pod.host, 'host').toBe(false); });`,
    key: `await t.each('pod', [pod], () => t.expect(pod).toMatchObject({ root: false, host: false }));`,
    lost: `await t.each('key', ['root', 'user'], (key) => t.expect(pod[key], key).toBe(false));`,
    thrown: `await t.each('pod', [pod], () => { t.expect(pod.root, 'root').toBe(false); t.expect(pod.probe.port).toBe(80); });`,
    guard: `await t.each('pod', [pod], () => { t.expect(pod.limits, 'limits').toBeDefined(); t.expect(pod.limits.cpu).toBe(1); });`,
  };
  const { upheld, json, write, read } = project({
    'spec/main.md': Object.keys(bodies)
      .map((id) => markdownRequirement(id))
      .join(''),
    'checks/pod.check.ts': checkFile(
      ...Object.entries(bodies).map(
        ([id, body]) =>
          `check('${id}', 'it', async (t) => { const pod = await t.evidence.yaml('pod.yaml'); ${body} });`,
      ),
    ),
    'pod.yaml': '{ id: web, root: true, host: false, user: false, probe: { port: 80 } }',
  });
  await upheld('accept', '--reason', 'Start');
  expect(read('upheld.lock')).not.toContain('"error"');
  write({ 'pod.yaml': '{ id: web, root: true, host: true, user: !Ref User }' });
  const { findings } = (await json('check')).report.gate;
  expect(findings.map(({ rule, id }) => `${rule} ${id}`)).toEqual([
    'regressed later',
    'regressed key',
    'regressed lost',
    'regressed thrown',
  ]);
  await upheld('accept', '--reason', 'Known');
  expect((await upheld('check', '--frozen')).exitCode).toBe(0);
});
