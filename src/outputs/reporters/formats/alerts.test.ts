import { expect, test } from 'vitest';
import { project } from '../../../tooling/testing/project.ts';
import { checkFile, markdownRequirement } from '../../../tooling/testing/specs.ts';
import { alertsOf } from './alerts.ts';

test('a failure is marked in its evidence, or at its assertion where that is in no file', async () => {
  const { json } = project({
    'spec/a.md': markdownRequirement('a'),
    'tests.xml': '<testsuite>\n<testcase name="slow"><failure/></testcase>\n</testsuite>',
    'chart.yaml': 'not: what the check read',
    'checks/a.check.ts': checkFile(
      `check('a', 'cases', async (t) => t.each('case', (await t.evidence.junit('tests.xml')).cases, ({ outcome }) => t.expect(outcome).toBe('passed')));`,
      `check('a', 'text', async (t) => t.expect((await t.evidence.of('chart.yaml', 'safe: false').yaml()).safe).toBe(true));`,
    ),
  });
  const alerts = alertsOf((await json('check')).report).filter(({ rule }) => rule === 'check-failed');
  expect(alerts).toMatchObject([{ file: 'tests.xml', line: 2 }, { file: 'checks/a.check.ts' }]);
});
