import { expect, onTestFinished, test } from 'vitest';
import { createLiveSession } from './pipeline.ts';
import { project } from './testing/project.ts';
import { checkFile, markdownRequirement } from './testing/specs.ts';

// Each run of a check leaves a new stamp, which shows whether it was run again.
const stamped = (id, reading) =>
  `check('${id}', 'it', async (t) => { t.expect(Math.random()).toBeDefined(); t.expect(${reading}).toBeTruthy(); });`;

test('a live session reruns just the checks whose sources or receipts changed', async () => {
  const { root, write } = project({
    'spec/a.md': ['read', 'absent', 'glob', 'helper'].map((id) => markdownRequirement(id)).join(''),
    'checks/a.check.ts': checkFile(
      stamped('read', `await t.evidence.json('on.json')`),
      stamped('absent', `await t.evidence.text('later.txt')`),
      stamped('glob', `await t.evidence.glob('logs/*.log')`),
    ),
    'checks/b.check.ts': checkFile(`import { on } from './shared.ts';`, stamped('helper', 'on')),
    'checks/shared.ts': 'export const on = true;',
    'on.json': 'true',
  });
  const session = createLiveSession({ root });
  onTestFinished(session.close);
  let { report } = await session.refresh([]);

  async function rerunAfter(files) {
    const stamps = new Map(report.requirements.map(({ id, checks }) => [id, checks[0]?.assertions[0].actual]));
    write(files);
    ({ report } = await session.refresh(Object.keys(files)));
    return report.requirements
      .filter(({ id, checks }) => checks[0]?.assertions[0].actual !== stamps.get(id))
      .map(({ id, status }) => `${id} ${status}`);
  }
  expect(await rerunAfter({ 'spec/b.md': markdownRequirement('new') })).toEqual([]);
  expect(await rerunAfter({ 'on.json': 'false' })).toEqual(['read gap']);
  expect(await rerunAfter({ 'later.txt': 'here' })).toEqual(['absent pass']);
  expect(await rerunAfter({ 'logs/a.log': '' })).toEqual(['glob pass']);
  expect(await rerunAfter({ 'checks/shared.ts': 'export const on = false;' })).toEqual(['helper gap']);
  expect(await rerunAfter({ 'upheld.yaml': 'title: New' })).toHaveLength(4);

  await rerunAfter({ 'spec/b.md': markdownRequirement('read'), 'on.json': 'true' });
  expect(report.gate.verdict).toBe('invalid');
  expect(await rerunAfter({ 'spec/b.md': null })).toContain('read pass');
});
