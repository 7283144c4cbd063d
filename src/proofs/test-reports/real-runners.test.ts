import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { expect, test } from 'vitest';
import { OUTCOMES } from '../../model/check.ts';
import { project } from '../../tooling/testing/project.ts';
import { readTestReports } from './read-test-reports.ts';

const installed = (file) => path.resolve('node_modules', file);
const ids = ['pass', 'fail', 'skip', 'todo', 'before', 'after', 'unloaded', 'empty'].map((id) => ({ id, was: [] }));

/** The same suite for every runner. `top` gives it `test`, `describe`, `beforeAll` and `afterAll`. */
const suite = (top) => ({
  'a.test.js': `${top}
    const boom = () => { throw new Error('boom'); };
    test('[fail]', boom);
    test.skip('[skip]', () => {});
    describe('set-up', () => { beforeAll(boom); test('[before]', () => {}); });`,
  'b.test.js': `${top} afterAll(() => { throw new Error('boom'); }); test('[after]', () => {});`,
  'c.test.js': `${top} require('./absent'); test('[unloaded]', () => {});`,
  'd.test.js': `${top} test('[pass]', () => new Promise((done) => setTimeout(done, 5))); test.todo('[todo]');`,
});

async function outcomesOf(files, args, variables = {}) {
  const { root, env } = project({ 'package.json': {}, ...files });
  spawnSync(process.execPath, args, { cwd: root, env: { ...env, ...variables } });
  const { results, unbound } = await readTestReports(root, ['junit.xml'], ids);
  const worstLast = results.toSorted((a, b) => OUTCOMES.indexOf(a.outcome) - OUTCOMES.indexOf(b.outcome));
  return {
    ...Object.fromEntries(worstLast.map(({ requirements, outcome }) => [requirements[0], outcome])),
    unloaded: unbound.some(({ name }) => name.includes('c.test.js')) ? 'named' : 'lost',
  };
}

const RIGHT = {
  pass: 'pass',
  fail: 'fail',
  skip: 'missing',
  todo: 'missing',
  before: 'fail',
  after: 'fail',
  unloaded: 'named',
};
const NODE = ['--test', '--test-reporter=junit', '--test-reporter-destination=junit.xml'];
const NODE_TOP = "const { test, describe, before: beforeAll, after: afterAll } = require('node:test');";

test('Vitest', async () => {
  const flags = ['run', '--globals', '--no-isolate', '--maxWorkers=1', '--reporter=junit', '--outputFile=junit.xml'];
  expect(await outcomesOf(suite(''), [installed('vitest/vitest.mjs'), ...flags])).toEqual(RIGHT);
});

test('Jest', async () => {
  const config = JSON.stringify({ transform: {}, cacheDirectory: '.cache', reporters: [installed('jest-junit')] });
  const args = [installed('jest/bin/jest.js'), '--runInBand', '--config', config];
  expect(await outcomesOf(suite(''), args, { JEST_JUNIT_REPORT_TEST_SUITE_ERRORS: 'true' })).toEqual(RIGHT);
});

test('node:test', async () => {
  expect(await outcomesOf(suite(NODE_TOP), NODE)).toEqual(RIGHT);
});

test('an empty describe of node:test does not pass', async () => {
  const files = { 'a.test.js': `${NODE_TOP} describe('[empty]', () => {});` };
  expect(await outcomesOf(files, NODE)).toMatchObject({ empty: 'missing' });
});
