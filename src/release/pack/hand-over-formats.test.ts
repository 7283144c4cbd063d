import { unzipSync } from 'fflate';
import { parse } from 'parse5';
import { expect, test } from 'vitest';
import { checkResult, failedGate, passing, reportOf, unchecked } from '../../tooling/testing/sample-report.ts';
import { renderInToto } from '../../outputs/reporters/formats/in-toto.ts';
import { renderXlsx } from '../../outputs/reporters/formats/xlsx.bundle.ts';
import { renderDossier } from '../dossier/dossier.ts';

const exclusion = { ...passing('gone'), reason: 'No browser', by: 'ana' };

test('the workbook has frozen, filtered sheets, and no formula', async () => {
  const hostile = passing('a', {
    title: '=HYPERLINK("x")',
    owner: '@SUM(1)\u001b',
    action: '_x0041_',
    text: 'x'.repeat(40_000),
  });
  const files = unzipSync(await renderXlsx(reportOf([hostile], { excluded: [exclusion] })));
  const read = (name) => Buffer.from(files[`xl/${name}.xml`]).toString();
  expect(read('workbook').match(/(?<=<sheet [^>]*name=")\w+/g)).toEqual([
    'Requirements',
    'Checks',
    'Evidence',
    'Exclusions',
    'Run',
  ]);
  expect(read('workbook')).toContain('hidden="1">Requirements!$A$1:$N$2<');
  for (const number of [1, 2, 3, 4]) {
    expect(read(`worksheets/sheet${number}`)).toMatch(/state="frozen"[^]*<autoFilter ref="A1:/);
    expect(read(`worksheets/sheet${number}`)).not.toContain('<f>');
  }
  for (const text of ['=HYPERLINK(', '@SUM(1)\\u001b', '_x005F_x0041_', 'No browser'])
    expect(read('sharedStrings')).toContain(text);
  expect(read('sharedStrings')).not.toContain('x'.repeat(32_768));
});

const commit = 'c'.repeat(40);
const partial = passing('p', { status: 'partial' });

test.for([
  ['a whole pass', [passing('a')], { excluded: [exclusion] }, ['PASSED', ['a'], [], []]],
  ['a partial', [passing('a'), partial], {}, ['WARNED', ['a'], ['p'], []]],
  ['a gap, though the gate holds', [unchecked('g')], {}, ['FAILED', [], [], ['g']]],
  ['a failed gate', [passing('a')], { gate: failedGate() }, ['FAILED', ['a'], [], []]],
  ['a filtered run', [passing('a')], { run: { partial: true } }, ['WARNED', ['a'], [], []]],
  ['a shard', [passing('a')], { run: { partial: true, shard: { index: 1, of: 2 } } }, ['WARNED', [], [], []]],
  ['uncommitted changes', [passing('a')], { run: { dirty: true } }, ['WARNED', ['a'], [], []]],
  ['an invalid run', [], { gate: { verdict: 'invalid', exitCode: 2, findings: [] } }, ['FAILED', [], [], []]],
])('in-toto for %s', ([, requirements, fields, expected]) => {
  const report = reportOf(requirements, { ...fields, run: { commit, ...fields.run } });
  const { subject, predicate } = JSON.parse(renderInToto(report, { repositoryPrefix: '' }));
  expect([predicate.result, predicate.passedTests, predicate.warnedTests, predicate.failedTests]).toEqual(expected);
  expect(subject).toMatchObject([{ digest: { gitCommit: commit } }]);
});

test("users' text adds no element or attribute to the dossier", () => {
  const shapeOf = (node) => [
    node.tagName,
    node.attrs?.map(({ name }) => name),
    node.childNodes?.filter(({ tagName }) => tagName).map(shapeOf),
  ];
  function dossierWith(text) {
    const assertions = [{ label: text, passed: false, matcher: text, expected: text, actual: text, message: text }];
    const receipts = [
      { kind: 'page', path: text, screenshot: text },
      { kind: 'run', command: [text], exitCode: 0, stdout: text, stderr: text },
    ];
    const checks = [checkResult({ name: text, assertions, receipts, missing: [text] })];
    const report = reportOf([passing(text, { title: text, text, checks })], {
      excluded: [{ ...exclusion, reason: text }],
    });
    return shapeOf(
      parse(renderDossier(report, { title: text, signer: text, leftOut: [{ file: text, reason: text }] })),
    );
  }
  expect(dossierWith('"onload="x"></title></td><script>x</script><!--')).toEqual(dossierWith('plain'));
});
