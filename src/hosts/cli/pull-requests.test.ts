import { expect, test } from 'vitest';
import { project } from '../../tooling/testing/project.ts';
import { checkFile } from '../../tooling/testing/specs.ts';

const md = (id, body, attributes = '', title = '') =>
  `::::requirement${title && `[${title}]`}{id="${id}" ${attributes}}\n${body}\n::::\n\n`;
const adoc = (id, body) => `[role="requirement", id="${id}"]\n====\n${body}\n====\n\n`;
const holding = (id) => `check('${id}', 'holds', (t) => t.expect(1).toBe(1));`;
const tls = (id, name, least, options = '{}') =>
  `check('${id}', '${name}', ${options}, async (t) => { t.expect((await t.evidence.json('net.json')).tls, 'TLS').toBeGreaterThanOrEqual(${least}); });`;
const cases = (...inner) => `<testsuite name="s">${inner.join('')}</testsuite>`;

/** Each pair is the text on the base, and the text in the change. */
const MARKDOWN = {
  exponent: ['It MUST stay under 2<sup>32</sup>.', 'It MUST stay under 23<sup>2</sup>.'],
  struck: ['It MUST NOT retry.', 'It MUST ~~NOT~~ retry.'],
  label: ['It [MUST NOT](#keywords) retry.', 'It [MAY](#keywords) retry.'],
  task: ['It MUST offer:\n\n- [ ] quic', 'It MUST offer:\n\n- [x] quic'],
  cell: ['| r | w |\n|-|-|\n| X | |', '| r | w |\n|-|-|\n| | X |'],
  indent: ['```yaml\na:\n  b:\n  c: 1\n```', '```yaml\na:\n  b:\n    c: 1\n```'],
};
const ASCIIDOC = {
  'adoc.exponent': ['It MUST stay under 2^32^.', 'It MUST stay under 23^2^.'],
  'adoc.footnote': ['It MUST log.footnote:[Daily.]', 'It MUST log.footnote:[It MUST also page.]'],
  'adoc.cell': ['|===\n|r |w\n\n|X |\n|===', '|===\n|r |w\n\n| |X\n|==='],
};
const TWO = 'It MUST encrypt. It MUST sign. It MUST log.';

function side(now) {
  const pick = (before, after) => (now ? after : before);
  const texts = (all, mark) =>
    Object.entries(all)
      .map(([id, pair]) => mark(id, pick(...pair)))
      .join('');
  return {
    'upheld.yaml': `tests: [reports/*.xml]
approvers: [owner]
waivers: ${pick('[{ requirement: plain, by: owner, reason: Pilot, expires: 2999-01-01 }]', '[]')}
decisions: [{ id: deleted, requires: [deleted, plain] }, { id: drafts, requires: [draft.*, plain] }, { id: ops, requires: [owner=ops] }]`,
    'spec/text.md': `# Text\n\n## Keywords\n\n${texts(MARKDOWN, md)}${md('title', 'See the title.', '', `Uploads MUST be under ${pick(10, 1)} MB`)}`,
    'spec/more.adoc': `= More\n\n${texts(ASCIIDOC, adoc)}`,
    'spec/around.md': `# Around\n\n${md('around.a', 'It MUST be as below.')}${md('around.b', 'It MUST too.')}| size |\n|-|\n| ${pick(10, 99)} |\n`,
    'spec/proof.md': [
      ...['value', 'vacuous', 'helper', 'schema', 'deleted', 'unproduced', 'unloadable', 'draft.b'].map((id) =>
        md(id, 'It MUST work.'),
      ),
      md('narrowed', TWO),
      md('plain', 'It MUST work.', 'owner="ops"'),
      md('moved', 'It MUST work.', `owner="${pick('ops', 'dev')}"`),
      md('unheld', `It ${pick('MUST', 'MAY')} work.`),
      md('reversed', `It is ${pick('safe', 'unsafe')}.`),
      md('reversed.child', 'It MUST work.', 'refines="reversed"'),
      md('lifted', 'It is whole.'),
      md('lifted.done', 'It MUST work.', 'refines="lifted"'),
      md('lifted.open', 'It MUST work.', pick('refines="lifted"', '')),
      md('fallen', 'It is whole.'),
      md('fallen.child', 'It MUST work.', 'refines="fallen"'),
    ].join(''),
    'net.json': { tls: pick(1.2, 1.0) },
    'checks/text.check.ts': checkFile(
      ...[
        ...Object.keys({ ...MARKDOWN, ...ASCIIDOC }),
        'title',
        'plain',
        'deleted',
        'unproduced',
        'reversed.child',
        'lifted.done',
        'draft.b',
      ].map(holding),
      tls('fallen.child', 'is recent', 1.2),
    ),
    'checks/edited.check.ts': checkFile(
      tls('value', 'is recent', pick(1.2, '1.0')),
      pick(tls('vacuous', 'is recent', 1.2), `check('vacuous', 'is recent', (t) => t.expect(true).toBe(true));`),
      tls('narrowed', 'is there', 0, `{ covers: ${pick("['encrypt', 'sign']", "['encrypt']")} }`),
      `check('schema', 'fits', (t) => t.evidence.json('net.json', { schema: 'checks/net.schema.json' }));`,
      pick(tls('deleted', 'is newest', 1.3), ''),
    ),
    'checks/net.schema.json': pick({ required: ['cipher'] }, {}),
    'checks/helper.check.ts': checkFile(
      `import { isRecent } from './recent.ts';`,
      `check('helper', 'is recent', async (t) => t.expect(isRecent(await t.evidence.json('net.json'))).toBe(true));`,
    ),
    'checks/recent.ts': `export const isRecent = (net) => ${pick('net.tls >= 1.2', 'true')};\n`,
    'reports/unit.xml': pick(
      cases('<testcase name="[unloadable] works"/>'),
      cases('<testcase name="[unloadable] empty"/>', '<testcase name="a.test.js"><failure/></testcase>'),
    ),
    'reports/slow.xml': pick(cases('<testcase name="[unproduced] works"><failure/></testcase>'), null),
  };
}

test('each way to turn greener unseen is a finding or a change, and one reason lifts them', async () => {
  const { upheld, json, write, read, commit, git } = project(side(false));
  expect(await upheld('accept', '--reason', 'Start')).toMatchObject({
    exitCode: 0,
    stderr: expect.not.stringContaining('error'),
  });
  write({ 'spec/draft.md': md('draft.a', 'It MUST be written.') });
  commit();
  git('checkout', '-qb', 'change');
  write({ ...side(true), 'spec/draft.md': null, 'draft.md': md('draft.a', 'It MUST be written.') });
  const { output, exitCode } = await upheld(
    'build',
    '--ci',
    '--base',
    'main',
    '--no-search',
    '--reporter',
    'markdown=summary.out',
  );
  const report = JSON.parse(read('dist/report.json'));
  const named = (items, key) => items.map((item) => `${item[key]} ${item.id}`);
  const findings = [
    ...[...Object.keys({ ...MARKDOWN, ...ASCIIDOC }), 'title', 'reversed'].map((id) => `stale ${id}`),
    ...['value', 'vacuous', 'helper', 'schema'].map((id) => `check-softened ${id}`),
    ...['deleted', 'unproduced', 'unloadable'].map((id) => `check-removed ${id}`),
    ...['uncovered narrowed', 'unlinked lifted.open', 'unlinked moved', 'removed draft.a', 'regressed fallen.child'],
    'unbound-failure undefined',
  ];
  expect([exitCode, named(report.gate.findings, 'rule').sort()], output).toEqual([1, findings.sort()]);
  expect(report.decisions.map(({ verdict }) => verdict)).toEqual(['waiting', 'waiting', 'waiting']);

  const changes = named(report.changes, 'kind');
  const listed = [
    'context around.a',
    'weakened unheld',
    'parent-reworded reversed.child',
    'regressed fallen',
    'waiver-removed plain',
    'edited moved',
    'check-changed helper',
  ];
  expect(changes).toEqual(expect.arrayContaining([...listed, 'context around.b']));
  expect(changes.filter((change) => /^improved (schema|deleted|unproduced)/.test(change))).toEqual([]);
  expect(report.changes.filter(({ kind, diff }) => kind === 'context' && diff)).toMatchObject([{ also: ['around.b'] }]);
  for (const [kind, id] of listed.map((change) => change.split(' '))) {
    expect(output).toContain(`${kind}  ${id}`);
    expect(read('summary.out')).toContain(`**${kind}** ${id}`);
  }
  expect(output).toContain('- export const isRecent = (net) => net.tls >= 1.2;');
  expect(read('dist/index.html')).toContain('fails on this change (TLS); the new one passes.');
  expect(read('dist/r/draft.a/index.html')).toMatch(/removed/i);

  await upheld('accept', '--base', 'main', '--reason', 'Agreed');
  const after = await json('check', '--ci', '--frozen', '--base', 'main');
  expect([after.exitCode, named(after.report.gate.findings, 'rule').sort()]).toEqual([0, findings.sort()]);
  const reasons = after.report.changes.filter(({ id }) => ['unheld', 'draft.a', 'around.a'].includes(id));
  expect(reasons.map(({ reason }) => reason)).toEqual(Array(4).fill('Agreed'));
});

test('honest work needs no reason, and a softened proof is found by merge too', async () => {
  const spec = (...bodies) => ({
    'spec/a.md': ['a', 'b', 'c'].map((id, index) => md(id, bodies[index] ?? 'It MUST work.')).join(''),
  });
  const { upheld, json, write, commit } = project({
    ...spec('It MUST stay\nunder 2<sup>32</sup>.', '| r | w |\n|-|-|\n| X | |'),
    'net.json': { tls: 1.3 },
    'checks/a.check.ts': checkFile(tls('a', 'is recent', 1.2), tls('b', 'is recent', 1.2), tls('c', 'is recent', 1.2)),
  });
  await upheld('accept');
  commit();
  const reformatted = `// Why.\n${tls('a', 'is recent', 1.2).replaceAll("'", '"').replace('=> {', '=> {\n  ').replace('; }', '\n}')}`;
  write({
    ...spec('It MUST stay under\n2<sup>32</sup>.', '| r   | w   |\n|-----|-----|\n| X   |     |'),
    'checks/a.check.ts': checkFile(reformatted, tls('c', 'is recent', 1.3)),
    'checks/moved.check.ts': checkFile(tls('b', 'is recent', 1.2)),
  });
  const { report } = await json('check', '--ci', '--frozen', '--base', 'main');
  expect([report.gate, report.changes]).toMatchObject([
    { exitCode: 0, findings: [] },
    [{ id: 'c', kind: 'check-changed' }],
  ]);

  write({
    'net.json': { tls: 1 },
    'checks/a.check.ts': checkFile(tls('a', 'is recent', 1), tls('c', 'is new', 1)),
    'checks/moved.check.ts': checkFile(tls('b', 'is recent', 1)),
  });
  for (const shard of ['1/2', '2/2']) await upheld('check', '--shard', shard);
  const merged = await json('merge', 'upheld-shard-1-of-2.json', 'upheld-shard-2-of-2.json', '--base', 'main');
  expect(merged.report.gate.findings.map(({ rule, id }) => `${rule} ${id}`)).toEqual(
    ['a', 'b', 'c'].map((id) => `check-softened ${id}`),
  );
  expect(merged.report.changes).toContainEqual(
    expect.objectContaining({ kind: 'check-replaced', message: '"is new" stands in for "is recent".' }),
  );
});

test('a renamed check is listed as replaced, and not as an improvement', async () => {
  const checks = (name) => ({ 'checks/a.check.ts': checkFile(tls('a', name, 1.2)) });
  const { upheld, json, write } = project({
    'spec/a.md': md('a', 'It MUST work.'),
    'net.json': { tls: 1.2 },
    ...checks('old'),
  });
  await upheld('accept');
  write(checks('new'));
  const { report } = await json('check');
  expect(report.changes.map(({ kind }) => kind)).toEqual(['check-replaced']);
});
