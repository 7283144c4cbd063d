import { cpSync, readFileSync, truncateSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { siteFiles } from '../../outputs/site/files/site-files.ts';
import { evaluate } from '../../pipeline/evaluate.ts';
import { readSnapshots } from '../../pipeline/read.ts';
import { siteDataOf } from '../../pipeline/site-data/site-data.ts';
import { project } from '../../tooling/testing/project.ts';
import { checkResult } from '../../tooling/testing/sample-report.ts';
import { checkFile, markdownRequirement, passingProject, stateCheck } from '../../tooling/testing/specs.ts';
import { STATUS_RANK } from '../../verdict/case/ranks.ts';
import { releaseChanges } from '../../verdict/compare/releases.ts';
import { contradictionIn } from '../../verdict/consistency.ts';

const RELEASED = 'src/tooling/testing/released';
const NOW = '2026-12-31T00:00:00.000Z';
const STANDARD = "standards: { locker: { spec: ['text/*.md'], clauses: { split: keyword } } }\n";

const releasedReport = (release = 'fd08f96') => JSON.parse(readFileSync(`${RELEASED}/${release}/report.json`, 'utf8'));

/** A project with the specs of a released one, and one target that takes that release's report. */
async function owner({ release = 'fd08f96', settings = '' } = {}) {
  const hasStandard = release === 'fd08f96';
  const target = `targets: { other: { report: other.json, url: 'https://other.example/spec' ${settings} } }\n`;
  const made = project({ 'upheld.yaml': target + (hasStandard ? STANDARD : '') });
  for (const folder of hasStandard ? ['spec', 'standards'] : ['spec']) {
    cpSync(`${RELEASED}/${release}/project/${folder}`, path.join(made.root, folder), { recursive: true });
  }
  const options = { root: made.root, startedAt: NOW };
  const snapshots = await readSnapshots(options);
  function judge(content, own = []) {
    const results = async () => ({ results: own, checkFiles: [], diagnostics: [] });
    if (content !== undefined) made.write({ 'other.json': content });
    return evaluate({ ...snapshots, results }, options);
  }
  return { ...made, judge };
}

const statusesOf = ({ requirements, excluded = [] }) =>
  Object.fromEntries([...requirements, ...excluded].map(({ id, status = 'excluded' }) => [id, status]));

test.for(['5727b12', 'fd08f96'])('a report of the release %s gives its statuses', async (release) => {
  const { judge } = await owner({ release });
  const theirs = releasedReport(release);
  const { report } = await judge(`\ufeff${JSON.stringify(theirs, null, 2).replaceAll('\n', '\r\n')}`);
  expect(statusesOf(report)).toEqual(statusesOf(theirs));
  expect([report.gate.verdict, contradictionIn(report)]).toEqual(['holds', undefined]);
});

const edited = (edit) => {
  const report = releasedReport();
  edit(report);
  return report;
};

test('a report that cannot be used makes its target missing, with the reason, and the gate holds', async () => {
  const { judge, root } = await owner();
  async function reasonFor(content, of = judge) {
    const { report } = await of(content);
    const outcomes = report.requirements.flatMap(({ checks }) => checks.map(({ outcome }) => outcome));
    expect([report.gate.verdict, new Set(outcomes)]).toEqual(['holds', new Set(['missing'])]);
    return report.targets.other.report.unusable;
  }
  for (const [content, reason] of [
    [undefined, /is absent/],
    ['', /is empty/],
    ['null', /not a valid report/],
    [`{"standards":${'['.repeat(1e5)}${']'.repeat(1e5)}}`, /nested too deeply/],
    ['<html>Sign in', /is a web page/],
    [JSON.stringify(releasedReport()).slice(0, 900), /cut short/],
    [Buffer.from('\ufeff{}', 'utf16le'), /not valid UTF-8/],
    [edited((one) => (one.version = 2)), /version 2.*Update Upheld/],
    [edited((one) => (one.run.dirty = true)), /uncommitted changes/],
    [edited((one) => (one.run.target = 'indoor')), /is partial/],
    [edited((one) => (one.run.startedAt = '2026-11-30T00:00:00Z')), /too old.*2026-11-30.*is 30/],
    [edited((one) => (one.run.startedAt = '2099-01-01T00:00:00Z')), /in the future/],
    [edited((one) => (one.run.startedAt = 'today')), /no valid date/],
    [edited((one) => one.summary.pass++), /contradicts itself/],
    [releasedReport('5727b12'), /none of these requirements/],
  ]) {
    expect(await reasonFor(content)).toMatch(reason);
  }
  truncateSync(path.join(root, 'other.json'), 65 * 2 ** 20);
  expect(await reasonFor(undefined)).toMatch(/over the limit of 64 MiB/);

  const named = await owner({ settings: ', project: example/lockers' });
  expect(await reasonFor(releasedReport(), named.judge)).toMatch(/names no project.*update Upheld/);
  expect(await reasonFor({ ...releasedReport(), project: 'a/b' }, named.judge)).toMatch(
    /of a\/b, not of example\/lockers/,
  );
});

/** Every object of a report that states a status. */
const holdersIn = ({ requirements }) =>
  requirements.flatMap((one) => [one, ...Object.values(one.targets ?? {})]).filter((one) => 'status' in one);

function recount(report) {
  const countsOf = (standings) =>
    Object.fromEntries(
      ['pass', 'partial', 'gap'].map((status) => [status, standings.filter((one) => one.status === status).length]),
    );
  Object.assign(report.summary, countsOf(report.requirements));
  for (const [name, counts] of Object.entries(report.summary.targets ?? {})) {
    Object.assign(counts, countsOf(report.requirements.map(({ targets }) => targets[name])));
  }
}

test.for(['5727b12', 'fd08f96'])(
  "no edit of a report's statuses alone raises a status here, for %s",
  async (release) => {
    const { judge } = await owner({ release });
    const honest = statusesOf((await judge(releasedReport(release))).report);
    const edit = fc.record({
      at: fc.nat(),
      status: fc.constantFrom('pass', 'partial', 'gap'),
      everywhere: fc.boolean(),
    });
    const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 3 }), async (edits) => {
      const theirs = releasedReport(release);
      const holders = holdersIn(theirs);
      for (const { at, status, everywhere } of edits) {
        const holder = holders[at % holders.length];
        for (const one of everywhere ? holdersIn({ requirements: [holder] }) : [holder]) {
          one.status = status;
          delete one.failing;
        }
      }
      // A careful editor mends the summary, and drops the decisions that would give the edit away.
      recount(theirs);
      theirs.decisions = [];
      for (const [id, status] of Object.entries(statusesOf((await judge(theirs)).report))) {
        expect(STATUS_RANK[status], id).toBeLessThanOrEqual(STATUS_RANK[honest[id]]);
      }
    });
    await fc.assert(property, { seed: 8, numRuns: 120 });
  },
);

test('a report that stops coming is a change for its own target alone', async () => {
  const { judge, write } = await owner();
  const check = checkResult({ name: 'own', requirements: ['parcel.camera'] });
  const before = (await judge(releasedReport(), [check])).report;
  write({ 'other.json': null });
  const now = (await judge(undefined, [check])).report;
  const changes = releaseChanges({ report: before, sourceOf() {} }, { report: now, sourceOf() {} });
  expect(new Set(changes.flatMap((change) => change.check ?? []))).toEqual(new Set(['reported status']));
});

test("a report's text stays text, its secrets are hidden, and its links stay on the configured site", async () => {
  const { judge } = await owner();
  const text = '<img src=x> postgres://app:hunter2hunter2@db/x';
  const theirs = edited(({ requirements, excluded }) => {
    excluded[0].reason = text;
    for (const one of requirements) {
      Object.assign(one, { url: 'javascript:void 0', permalinkFolder: '..', owner: text });
      for (const reason of one.reasons) reason.message = text;
    }
  });
  const evaluation = await judge(theirs);
  const links = evaluation.report.requirements.map(({ checks }) => checks[0].reported.url);
  expect(links.filter((link) => !/^https:\/\/other\.example\/spec\/r\/\w[\w.~]+\/$/.test(link))).toEqual([]);
  expect(JSON.stringify(evaluation.report)).not.toContain('hunter2');
  const { set } = siteFiles(await siteDataOf(evaluation), { search: false });
  for (const file of ['index.html', 'matrix/index.html', 'spec/parcel/index.html']) {
    const html = await set.files.get(file)();
    expect(html).toContain('&lt;img src=x');
    expect(html).not.toMatch(/<img src=x|javascript:/);
  }
});

test('a report target changes no lock and no gate, but through an enforced decision, and a pack of it verifies', async () => {
  const { upheld, json, read, write, commit } = project({
    '.gitignore': '*.zip\n/reports/\n',
    'spec/a.md': markdownRequirement('a') + markdownRequirement('b'),
    'checks/a.check.ts': checkFile(stateCheck('a'), stateCheck('b')),
    'state.json': { a: true, b: true },
  });
  await upheld('accept');
  const lock = read('upheld.lock');
  commit();
  await upheld('check', '--reporter', 'json=reports/twin.json');
  const targets = 'targets: { twin: { report: reports/twin.json }, late: { report: reports/late.json } }\n';
  write({ 'upheld.yaml': targets });
  const { report, exitCode } = await json('check', '--base', 'main', '--frozen');
  expect([exitCode, report.summary.targets]).toEqual([
    0,
    { twin: { pass: 2, partial: 0, gap: 0 }, late: { pass: 0, partial: 0, gap: 2 } },
  ]);
  await upheld('accept');
  expect(read('upheld.lock')).toBe(lock);

  commit();
  expect((await upheld('pack', '--out', 'pack.zip')).exitCode).toBe(0);
  write({
    reports: null,
    'upheld.yaml': `${targets}decisions: [{ id: go, requires: [a], targets: [late], enforce: true }]\n`,
  });
  const [verified, enforced] = await Promise.all([upheld('verify', 'pack.zip'), json('check')]);
  expect(verified.exitCode, verified.output).toBe(0);
  expect(enforced.report.gate.findings.map(({ rule }) => rule)).toEqual(['decision']);
});

test('letting an old report through an enforced decision needs a reason', async () => {
  const { write, read, json, upheld, commit } = project(passingProject('a'));
  const { report } = await json('check');
  const config = (maxAgeDays) => ({
    targets: { old: { report: 'old.json', maxAgeDays } },
    decisions: [{ id: 'go', requires: ['a'], enforce: true }],
  });
  const startedAt = new Date(Date.now() - 10 * 86_400_000).toISOString();
  write({
    'old.json': { ...report, run: { ...report.run, startedAt, commit: 'a'.repeat(40) } },
    'upheld.yaml': config(7),
  });
  await upheld('accept');
  commit();
  write({ 'upheld.yaml': config(90) });
  expect((await json('check', '--base', 'main')).report.gate.findings[0]).toMatchObject({
    rule: 'rules-eased',
    id: 'a',
  });
  await upheld('accept', '--base', 'main', '--reason', 'It releases each quarter');
  expect((await json('check', '--base', 'main')).exitCode, read('upheld.lock')).toBe(0);
});

test("a pass has a caveat if the standard's checks did not earn it, or not for every target there", async () => {
  const policy = {
    'policy/spec/a.md': markdownRequirement('a'),
    'policy/checks/a.check.ts': checkFile(stateCheck('a')),
  };
  const uses = (more) => ({
    ...policy,
    'state.json': { a: true, 'it:a': true },
    'upheld.yaml': { standards: { it: { folder: 'policy', checks: true } }, ...more },
  });
  const reportOf = async (files) => (await project(files).json('check')).report;
  const plain = await reportOf(uses());
  const reports = {
    plain,
    relayed: await reportOf({ ...uses({ targets: { a: { report: 'a.json' } } }), 'a.json': plain }),
    excluded: await reportOf(
      uses({
        approvers: ['ada'],
        targets: { eu: {}, us: {} },
        notApplicable: [{ match: ['it:a'], targets: ['us'], by: 'ada', reason: 'Not sold there' }],
      }),
    ),
    own: await reportOf({
      ...uses({ standards: { it: { package: 'policy', checks: false } } }),
      ...Object.fromEntries(Object.entries(policy).map(([file, text]) => [`node_modules/${file}`, text])),
      'node_modules/policy/package.json': { name: 'policy' },
      'checks/a.check.ts': checkFile(stateCheck('it:a')),
    }),
  };
  const targets = Object.fromEntries(Object.keys(reports).map((name) => [name, { report: name }]));
  const { requirements } = await reportOf({ ...uses({ targets }), ...reports });
  expect(requirements[0].checks.map(({ outcome, reported }) => [outcome, ...(reported.caveats ?? [])])).toEqual([
    ['pass'],
    ['pass', expect.stringContaining("from another project's report")],
    ['pass', 'The project excludes it on us (Not sold there).'],
    ['pass', expect.stringContaining("does not show that it used the standard's checks")],
  ]);
});
