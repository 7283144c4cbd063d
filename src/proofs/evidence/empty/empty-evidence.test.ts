import { expect, test } from 'vitest';
import { checksProject, resultsOf } from '../../../tooling/testing/sandboxes.ts';

const files = {
  'logs/blank.log': ' \n',
  'full.txt': 'fine',
  'none.yaml': '# nothing\n---\n',
  'denied.yaml': 'Error from server (Forbidden): no access',
  'usage.yaml': 'error: you must be logged in',
  '404.yaml': '404: Not Found',
  'page.yaml': '<html>Forbidden</html>',
  'cat.ini': 'cat: app.ini: No such file or directory',
  'curl.properties': 'curl: (22) The requested URL returned error: 404',
  'word.yaml': 'Unauthorized',
  'schema.json': { type: 'string' },
  'none.xml': '<testsuites/>',
};
const loop = (options = '') =>
  `const bad = []; for (const file of await t.evidence.glob('src/*.js'${options})) bad.push(file); t.expect(bad).toEqual([]);`;

const CASES = {
  pass: [
    `t.expect(await t.evidence.glob('*.exe')).toEqual([]);`,
    `await t.expect(t.evidence.glob('*.exe')).resolves.toHaveLength(0);`,
    `const found = await t.evidence.glob('*.exe'); t.expect(found.length).toBe(0);`,
    `t.expect((await t.evidence.text('logs/blank.log')).trim()).toBe('');`,
    `t.expect(await t.evidence.text('logs/blank.log', { allowEmpty: true })).not.toContain('ERROR');`,
    `await t.evidence.text('full.txt'); ${loop()}`,
    `await t.evidence.glob('*.txt'); ${loop()}`,
    loop(', { allowEmpty: true }'),
    `await t.each('file', await t.evidence.glob('*.exe'), { allowEmpty: true }, () => {});`,
    `t.expect(await t.evidence.yamlDocuments('none.yaml', { allowEmpty: true })).toEqual([]);`,
    `t.expect((await t.evidence.junit(['none.xml', 'more/*.xml'], { allowEmpty: true })).cases).toEqual([]);`,
    `t.expect(await t.evidence.yaml('word.yaml')).toBe('Unauthorized');`,
    `t.expect((await t.evidence.yaml('usage.yaml')).error).toMatch(/logged/);`,
    `t.expect(await t.evidence.yaml('usage.yaml')).toEqual({ error: 'you must be logged in' });`,
  ],
  missing: [
    `const found = await t.evidence.glob('*.js'); t.expect(found.filter((file) => file > 'a').length).toBe(0);`,
    loop(),
    `t.expect(await t.evidence.glob('*.exe')).toEqual([]); ${loop()}`,
    `t.expect(await t.evidence.glob('*.exe')).not.toContain('a.exe');`,
    `const found = await t.evidence.glob('*.js'); let bad = 0; for (let at = 0; at < found.length; at++) bad++; t.expect(bad).toBe(0);`,
    `t.expect(await t.evidence.text('logs/blank.log')).not.toContain('ERROR');`,
    `await t.evidence.text('logs/blank.log', { schema: 'schema.json' });`,
    `for (const log of await t.evidence.glob('logs/*')) t.expect(await t.evidence.text(log)).not.toMatch(/ERROR/);`,
    `t.expect(await t.evidence.yamlDocuments('none.yaml')).toEqual([]);`,
    `t.expect((await t.evidence.junit('none.xml')).cases).toEqual([]);`,
  ],
  error: [
    `t.expect((await t.evidence.yaml('404.yaml')).debug).toBeFalsy();`,
    `t.expect((await t.evidence.yaml('page.yaml')).debug).toBeFalsy();`,
    `t.expect((await t.evidence.ini('cat.ini')).debug).toBeFalsy();`,
    `t.expect((await t.evidence.properties('curl.properties')).debug).toBeFalsy();`,
    `t.expect((await t.evidence.yaml('denied.yaml')).privileged).toBeFalsy();`,
    `t.expect((await t.evidence.yaml('usage.yaml')).spec?.privileged).toBeFalsy();`,
    `t.expect((await t.evidence.yaml('word.yaml')).privileged).toBeFalsy();`,
    `for (const one of await t.evidence.yamlDocuments('denied.yaml')) t.expect(one.kind).not.toBe('Pod');`,
    `await t.evidence.glob('*', { allowEmpty: 'yes' });`,
  ],
};

test('empty evidence earns a pass only where the check allows it or asserts on it', async () => {
  const bodies = Object.values(CASES).flat();
  const checks = Object.fromEntries(bodies.map((body, at) => [`c${at}`, [{}, body]]));
  const results = await resultsOf(checksProject({}, { ...checks, allowed: [{ allowEmpty: true }, loop()] }, files));
  const resultOf = (body) => results[`c${bodies.indexOf(body)}`];
  for (const [outcome, some] of Object.entries(CASES)) {
    for (const body of some) expect.soft(resultOf(body).outcome, body).toBe(outcome);
  }
  expect(results.allowed.outcome).toBe('pass');
  expect(resultOf(loop()).missing).toEqual(['files that match src/*.js (set allowEmpty: true if there may be none)']);
  expect(resultOf(CASES.error[0]).error.message).toContain('404.yaml holds only a message');
});
