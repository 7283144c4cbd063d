import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { readersOn } from '../../../../tooling/testing/evidence.ts';
import { scanOf } from './log.ts';

const read = (run, root = '/project') =>
  scanOf({ version: '2.1.0', runs: [{ tool: { driver: { name: 'lint' } }, results: [], ...run }] }, root).results;

const rule = {
  id: 'leak',
  guid: 'f00d',
  defaultConfiguration: { level: 'error' },
  messageStrings: { found: { text: '{1} leaks {{{0}}}' } },
};
const tool = { driver: { name: 'lint', rules: [rule], globalMessageStrings: { shared: { text: 'See {0}' } } } };
const lowered = { ruleConfigurationOverrides: [{ descriptor: { index: 0 }, configuration: { level: 'note' } }] };

test('a result keeps its kind and its state, and one that is gone is no result', () => {
  const results = [{}, { kind: 'review' }, { baselineState: 'new' }, { baselineState: 'absent' }];
  expect(read({ results })).toMatchObject([
    { kind: 'fail', level: 'warning', baselineState: undefined },
    { kind: 'review', level: 'none' },
    { baselineState: 'new' },
  ]);
  expect(() => read({ results: [{ kind: 'Failed' }] })).toThrow('a kind is none of');
});

test.each([
  [[lowered], { ruleId: 'leak' }, 'note'],
  [[lowered], { ruleId: 'leak', level: 'warning' }, 'warning'],
  [[{}, lowered], { ruleId: 'leak' }, 'error'],
  [[{}, lowered], { ruleId: 'leak', provenance: { invocationIndex: 0 } }, 'error'],
  [[{}, lowered], { ruleId: 'leak', provenance: { invocationIndex: 1 } }, 'note'],
  [[], { rule: { guid: 'f00d' } }, 'error'],
])('an override applies to the results of its own invocation %#', (invocations, result, level) => {
  expect(read({ tool, invocations, results: [result] })).toMatchObject([{ rule: 'leak', level }]);
});

test.each([
  [{ id: 'found', arguments: ['key', 'log()'] }, 'log() leaks {key}'],
  [{ id: 'shared', arguments: ['{0}'] }, 'See {0}'],
  [{ text: 'Line {0} of {1}', arguments: ['4'] }, 'Line 4 of {1}'],
  [{ text: 'Do not use ${{ inputs.x }}' }, 'Do not use ${{ inputs.x }}'],
])('the message %j reads %j', (message, text) => {
  expect(read({ tool, results: [{ ruleId: 'leak', message }] })).toMatchObject([{ message: text }]);
});

test('a notification is an error by its own level, an override, or its default', () => {
  const notifications = [{ id: 'halt', defaultConfiguration: { level: 'error' } }, { id: 'slow' }];
  const notified = (id, more) => () =>
    read({
      tool: { driver: { name: 'lint', notifications } },
      invocations: [{ toolExecutionNotifications: [{ descriptor: { id } }], ...more }],
    });
  const raised = [{ descriptor: { id: 'slow' }, configuration: { level: 'error' } }];
  expect(notified('halt')).toThrow('a finished run of lint');
  expect(notified('slow')()).toEqual([]);
  expect(notified('slow', { notificationConfigurationOverrides: raised })).toThrow('a finished run of lint');
});

test('paths are those of the project, wherever the scan was made', () => {
  const { root } = readersOn({ 'src/a b.py': '' });
  const here = pathToFileURL(root).href;
  const fileOf = (artifactLocation, originalUriBaseIds) =>
    read({ originalUriBaseIds, results: [{ locations: [{ physicalLocation: { artifactLocation } }] }] }, root)[0].file;
  const inSource = { uri: 'a%20b.py', uriBaseId: 'SRC' };
  const source = { uri: 'src/', uriBaseId: 'TOP' };

  expect(fileOf({ uri: `${here}/src/a%20b.py` })).toBe('src/a b.py');
  expect(fileOf({ uri: 'file:///build/checkout/src/a%20b.py' })).toBe('src/a b.py');
  expect(fileOf({ uri: 'file:///d:/build/src/a%20b.py' })).toBe('src/a b.py');
  expect(fileOf({ uri: '.\\src\\a b.py', uriBaseId: '%SRCROOT%' })).toBe('src/a b.py');
  expect(fileOf(inSource, { SRC: { uri: `${here}/src/` } })).toBe('src/a b.py');
  expect(fileOf(inSource, { SRC: source, TOP: {} })).toBe('src/a b.py');
  expect(fileOf({ ...inSource, uri: 'gone.py' }, { SRC: source, TOP: { uri: 'file:///build/' } })).toBe('src/gone.py');
  expect(fileOf({ uri: 'file:///usr/lib/other.py' })).toBe('/usr/lib/other.py');
  const results = ['/usr/lib/other.py', '/build/made.py', '/build/src/a%20b.py'].map((file) => ({
    analysisTarget: { uri: `file://${file}` },
  }));
  expect(read({ results }, root).map(({ file }) => file)).toEqual(['/usr/lib/other.py', 'made.py', 'src/a b.py']);
  expect(fileOf({ uri: 'https://example.invalid/a' })).toBe('https://example.invalid/a');
  expect(() => fileOf(inSource, { SRC: inSource })).toThrow('its own base');
});

test('a result that needs review is missing for a check that goes by its level alone', async () => {
  const doubts = [];
  const log = { runs: [{ tool, results: [{ ruleId: 'leak', kind: 'review' }, { kind: 'pass' }] }] };
  const { evidence } = readersOn({ log }, { missingAtEnd: (_what, isMissing) => doubts.push(isMissing) });
  const { results } = await evidence.sarif('log');
  const missing = () => doubts.map((isMissing) => isMissing());
  expect(missing()).toEqual([false]);
  expect(results.filter(({ level }) => level === 'error')).toEqual([]);
  expect(missing()).toEqual([true]);
  expect(results[0].kind).toBe('review');
  expect(missing()).toEqual([false]);
});
