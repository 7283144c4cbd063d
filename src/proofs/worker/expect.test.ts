import { expect, test } from 'vitest';
import { checksProject, resultsOf } from '../../tooling/testing/sandboxes.ts';

test('expect.poll records one assertion, and a result shows what was seen', async () => {
  const counter = 'let calls = 0;';
  const bodies = {
    comes: `${counter} await t.expect.poll(async () => { if (++calls < 2) throw new Error('not yet'); return calls; }, 'calls').toBe(3);`,
    never: 'await t.expect.poll(() => 1, { timeout: 20 }).not.toBe(1);',
    throws: "await t.expect.poll(() => { throw new Error('down'); }, { timeout: 20 }).not.toBe(1);",
    unawaited: 't.expect.poll(() => 1).toBe(1);',
    truthy: "t.expect('v1.2', 'version').toBeTruthy();",
    late: "t.expect('x'.repeat(70_000) + 'one').toBe('x'.repeat(70_000) + 'two');",
    secret:
      "const data = (b) => ({ a: 'x'.repeat(300), token: atob('bWFybWFsYWRl').repeat(9), z: b }); t.expect(data(1)).toEqual(data(2));",
  };
  const checks = Object.fromEntries(Object.entries(bodies).map(([name, body]) => [name, [{}, body]]));
  const project = checksProject({ redact: ['token'] }, checks);
  const results = await resultsOf(project);
  expect(results).toMatchObject({
    comes: { outcome: 'pass', assertions: [{ label: 'calls', actual: '3' }] },
    never: { outcome: 'fail', assertions: [{ matcher: 'not.toBe', line: expect.any(Number) }] },
    throws: { outcome: 'error', error: { message: 'Error: down' } },
    unawaited: { outcome: 'error' },
    late: { assertions: [{ expected: `…${'x'.repeat(40)}two"`, actual: `…${'x'.repeat(40)}one"` }] },
  });
  expect(JSON.stringify(results.secret)).not.toContain('malade');
  const { requirements } = (await project.json('check')).report;
  const { id } = requirements.find(({ checks }) => checks.some(({ name }) => name === 'truthy'));
  expect((await project.upheld('explain', id)).stdout).toContain('version: truthy, actual "v1.2"');
});
