import { readFileSync } from 'node:fs';
import Ajv04 from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import picocolors from 'picocolors';
import { describe, expect, test } from 'vitest';
import { parseJunit } from '../../../proofs/evidence/formats/junit/report.ts';
import { problem, warning } from '../../../model/diagnostic.ts';
import { readTestReports } from '../../../proofs/test-reports/read-test-reports.ts';
import { corpus } from '../../../tooling/testing/machine.ts';
import { project } from '../../../tooling/testing/project.ts';
import * as sample from '../../../tooling/testing/sample-report.ts';
import { renderReport } from '../reporters.ts';
import { renderTerminal } from '../terminal/terminal.ts';

const { failedGate, failing, passing, regression, reportFilledWith, reportOf, unchecked } = sample;
const render = (name, report, options = {}) => renderReport(name, report, { repositoryPrefix: '', ...options });
const many = (length, make) => Array.from({ length }, (_, index) => make(`r.${index}`));
const allPass = (fields) => reportOf([passing('a')], fields);
const gate = (verdict, exitCode, ...findings) => ({ verdict, exitCode, findings });

/** In each of these, every requirement that the report holds passes. */
const NOT_GREEN = {
  'a removal': allPass({ gate: failedGate({ rule: 'removed', id: 'b', message: 'b is gone.' }) }),
  'an invalid run': allPass({ gate: gate('invalid', 2), diagnostics: [problem('bad', 'Bad.', 'Fix it.')] }),
  'a filtered run': allPass({ run: { partial: true, filters: ['a'] } }),
  'a shard': allPass({ run: { partial: true, shard: { index: 1, of: 2 } }, gate: gate('not-judged', 0) }),
  'a blocked run in CI': allPass({ gate: gate('cannot-tell', 3, regression('b', { environmental: true })) }),
  'a blocked local run': allPass({ gate: gate('cannot-tell', 0, regression('b', { environmental: true })) }),
};

const looksGreen = async (report) => ({
  terminal: renderTerminal(report, picocolors.createColors(false)).includes('The gate holds.'),
  junit: parseJunit(Buffer.from(await render('junit', report)), 'a.xml').cases.every(
    ({ outcome }) => outcome === 'passed',
  ),
  sarif: JSON.parse(await render('sarif', report)).runs[0].results.length === 0,
  csv: (await render('csv', report)).includes(',holds,'),
  markdown: (await render('markdown', report)).includes('✅'),
  github: !/^::(error|warning)/m.test(await render('github', report)),
});

test('a whole run whose gate holds looks green in every format', async () => {
  expect(Object.values(await looksGreen(allPass({})))).not.toContain(false);
});

test.for(Object.entries(NOT_GREEN))('%s looks green in no format', async ([, report]) => {
  expect(Object.entries(await looksGreen(report)).filter(([, green]) => green)).toEqual([]);
});

const mixed = reportOf([passing('a', { title: 'Unlike [b]' }), failing('b'), unchecked('c'), passing('d')], {
  gate: failedGate(regression('b'), { rule: 'check-removed', id: 'd', message: 'A check is gone.' }),
});

test('JUnit has a case for each requirement, which Upheld never takes for evidence', async () => {
  const xml = await render('junit', mixed);
  const { root } = project({ 'out.xml': xml, 'other.xml': xml.replace('The gate', 'Another') });
  expect(await readTestReports(root, ['out.xml'], mixed.requirements)).toMatchObject({ results: [], unbound: [] });
  const { results } = await readTestReports(root, ['other.xml'], mixed.requirements);
  expect(results.map(({ requirements, outcome }) => `${requirements} ${outcome}`)).toEqual([
    'a pass',
    'b fail',
    'c missing',
    'd fail',
  ]);
});

describe('SARIF', () => {
  test('matches the 2.1.0 schema', async (context) => {
    const schema = JSON.parse(readFileSync(corpus(context, 'schemas/sarif/sarif-schema-2.1.0.json'), 'utf8'));
    const validate = addFormats(new Ajv04({ strict: false })).compile(schema);
    for (const report of [mixed, allPass({}), reportFilledWith('größe #1 100%: [a]'), ...Object.values(NOT_GREEN)]) {
      expect(validate(JSON.parse(await render('sarif', report))) || validate.errors).toBe(true);
    }
  });

  test('puts the worst first, at paths from the top of the repository', async () => {
    const { results } = JSON.parse(await render('sarif', mixed, { repositoryPrefix: 'my app/' })).runs[0];
    expect(results.map(({ level, ruleId }) => `${level} ${ruleId}`)).toEqual([
      'error gate',
      'error gate/regressed',
      'error gate/check-removed',
      'note status/gap',
    ]);
    expect(results[1].message.text).toContain('expected "none", actual "host"');
    expect(results[1].locations[0].physicalLocation).toEqual({
      artifactLocation: { uri: 'my%20app/spec/a.md' },
      region: { startLine: 7, startColumn: 1, endLine: 7, endColumn: 1 },
    });
  });

  test("has the rule texts that GitHub requires, and a fingerprint of each result's own", async () => {
    const twice = reportOf([failing('b')], { gate: failedGate(regression('b'), regression('b')) });
    const { tool, results } = JSON.parse(await render('sarif', twice)).runs[0];
    const text = { text: expect.stringMatching(/\w/) };
    for (const rule of tool.driver.rules) expect(rule).toMatchObject({ fullDescription: text, help: text });
    expect(new Set(results.map((result) => result.partialFingerprints.primaryLocationLineHash)).size).toBe(3);
  });
});

test('annotations stay within 10 a level, and count the rest', async () => {
  const report = reportOf(many(30, failing), { gate: failedGate(...many(30, regression)) });
  const lines = (await render('github', report, { repositoryPrefix: 'a,b/' })).trimEnd().split('\n');
  expect(lines).toHaveLength(10);
  expect(lines[0]).toMatch(/^::error title=Upheld::The gate fails: 30 findings.*%0A21 more annotations/);
  expect(lines[1]).toMatch(/^::error file=a%2Cb\/spec\/a.md,line=7,title=Upheld%3A gate\/regressed::r.0: /);
});

test('the Markdown of a huge report fits in a comment, with every section and the worst first', async () => {
  const long = reportFilledWith('*語'.repeat(5_000));
  const times = (items) => many(300, () => items).flat();
  const report = reportOf([...many(10_000, unchecked), ...times(long.requirements)], {
    gate: failedGate(...times(long.gate.findings)),
    decisions: times(long.decisions),
    changes: times(long.changes),
    diagnostics: times([...long.diagnostics, problem('broken', 'x'.repeat(999), 'y')]),
  });
  const markdown = await render('markdown', report, { siteUrl: 'https://spec.example/x' });
  expect(Buffer.byteLength(markdown)).toBeLessThan(65_536);
  expect(markdown.match(/^- … and [\d,]+ more$/gm)).toHaveLength(7);
  expect(markdown).toContain('### Not upheld (10,300)\n\n- **gap** [a](https://spec.example/x/r/a/)');
});

test('a CSV row holds the verdict, and a removed requirement keeps a row', async () => {
  const report = { ...NOT_GREEN['a removal'], diagnostics: [warning('minor', 'Minor.', '')] };
  expect((await render('csv', report, { siteUrl: 'https://spec.example/' })).split('\r\n')).toEqual([
    'id,title,status,reasons,findings,gate,checks,waivers,owner,action,tags,file,line,hash,url,text',
    `a,Title,pass,,,fails,pass: holds,,,,,spec/a.md,7,${'ab'.repeat(32)},https://spec.example/spec/a/#a,It MUST hold.`,
    'b,,removed,,b is gone.,fails,,,,,,,,,,',
    '',
  ]);
});
