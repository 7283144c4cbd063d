import { describe, expect, test } from 'vitest';
import { corpusRows, readersOn } from '../../../tooling/testing/evidence.ts';
import { findingsOf } from './sarif/log.ts';

/** The value, or how the reader stopped. */
async function read(reader, content) {
  const { evidence, missing, receipts } = readersOn({ file: content });
  const result = await evidence[reader]('file').catch(({ stopped, message, line }) =>
    stopped === 'stop' ? { missing } : { error: message, line },
  );
  expect(receipts).toMatchObject([{ kind: 'read', path: 'file' }]);
  return result;
}

const count = (items, test) => items.filter(test).length;
const scan = (run) => ({ version: '2.1.0', runs: [{ tool: { driver: { name: 'lint' } }, results: [], ...run }] });
const spdx = (fields) => ({ spdxVersion: 'SPDX-2.3', packages: [{ SPDXID: 'app', name: 'app' }], ...fields });
const related = (spdxElementId, relationshipType, relatedSpdxElement) => ({
  spdxElementId,
  relationshipType,
  relatedSpdxElement,
});

describe('public files give what their sources expect', () => {
  test('SARIF', async (context) => {
    for (const row of corpusRows(context, 'sarif')) {
      const { tools, results } = findingsOf(JSON.parse(String(row.content).replace(/^\uFEFF/, '')), '/project');
      const active = (level) => count(results, (one) => one.level === level && !one.suppressed);
      expect.soft(row).toMatchObject({
        tool: tools[0]?.name ?? '-',
        runs: tools.length,
        results: results.length,
        suppressed: count(results, (one) => one.suppressed),
        ...Object.fromEntries(['error', 'warning', 'note', 'none'].map((level) => [`active_${level}`, active(level)])),
      });
      const isWhole = row.runs > 0 && row.execution_successful !== 'false';
      expect(await read('sarif', row.content)).toEqual(
        isWhole ? { tools, results } : { missing: [expect.any(String)] },
      );
    }
  });

  test('coverage', async (context) => {
    for (const { content, ...row } of corpusRows(context, 'coverage')) {
      const { files, lines, branches } = await read('coverage', content);
      expect
        .soft([files.length, lines, branches], row.file)
        .toEqual([row.files, { found: row.lines, hit: row.lines_hit }, { found: row.branches, hit: row.branches_hit }]);
    }
  });

  test('SBOMs', async (context) => {
    for (const { content, ...row } of corpusRows(context, 'sbom')) {
      const { packages } = await read('sbom', content);
      expect.soft(row).toMatchObject({
        packages: packages.length,
        with_purl: count(packages, (one) => one.purl),
        with_licence: count(packages, (one) => one.licences.length),
      });
    }
  });
});

test.each([
  'name,note\nann,"a, b;\nc"\nbo,007\n',
  '\uFEFFname;note\r\nann;"a, b;\r\nc"\r\n;\r\nbo;007\r\n\r\n',
  'sep=|\nname|note\nann|"a, b;\nc"\nbo|007',
  '\n,,\n name ,"note",\nann,"a, b;\nc",\nbo,007,\n',
  Buffer.from('\uFEFFname\tnote\rann\t"a, b;\rc"\rbo\t007', 'utf16le'),
])('CSV %j reads the same', async (content) => {
  expect(await read('csv', content)).toEqual([
    { name: 'ann', note: 'a, b;\nc' },
    { name: 'bo', note: '007' },
  ]);
});

test.each([
  ['csv', 'name\na;b\n', [{ name: 'a;b' }]],
  ['csv', 'a, b\n1, 2', [{ a: '1', b: '2' }]],
  [
    'csv',
    'cost, net;tax\n1,5;2,25\n3;4',
    [
      { 'cost, net': '1,5', tax: '2,25' },
      { 'cost, net': '3', tax: '4' },
    ],
  ],
  [
    'xml',
    '<a x="1 &amp; 2"> <b>c<![CDATA[<d>]]></b> </a>',
    {
      name: 'a',
      attributes: { x: '1 & 2' },
      text: '',
      children: [{ name: 'b', attributes: {}, text: 'c<d>', children: [] }],
    },
  ],
  [
    'coverage',
    'SF:a\r\nDA:1,0\r\nDA:2,0\r\nBRDA:1,0,0,-\r\nLH:9\r\nend_of_record\r\nSF:a\r\nDA:1,3\r\nend_of_record',
    { lines: { found: 2, hit: 1 }, branches: { found: 1, hit: 0 }, files: [expect.objectContaining({ file: 'a' })] },
  ],
  [
    'sbom',
    {
      bomFormat: 'CycloneDX',
      components: [{ group: '@a', name: 'b', components: [{ name: 'c', licenses: [{ expression: 'MIT OR ISC' }] }] }],
    },
    {
      packages: [
        { name: '@a/b', licences: [] },
        { name: 'c', licences: ['MIT OR ISC'] },
      ],
    },
  ],
])('%s reads %j', async (reader, content, value) => expect(await read(reader, content)).toEqual(value));

test('a SARIF result takes its level from its rule, wherever that is, and only an accepted suppression counts', async () => {
  const rules = (id, level) => [{ id, defaultConfiguration: { level } }];
  const { results } = await read(
    'sarif',
    scan({
      tool: {
        driver: { name: 'lint', rules: rules('own', 'note') },
        extensions: [{ rules: rules('packed', 'error') }],
      },
      artifacts: [{ location: { uri: 'src/a%20b.c' } }],
      results: [
        { rule: { index: 0, toolComponent: { index: 0 } }, suppressions: [{ status: 'rejected' }] },
        { ruleId: 'packed', ruleIndex: 0, suppressions: [] },
        {
          ruleIndex: 0,
          locations: [{ physicalLocation: { artifactLocation: { index: 0 }, region: { startLine: 4 } } }],
        },
        { ruleId: 'other', suppressions: [{ kind: 'inSource' }] },
        { ruleId: 'packed', kind: 'pass' },
      ],
    }),
  );
  expect(results).toMatchObject([
    { rule: 'packed', level: 'error', suppressed: false },
    { rule: 'packed', level: 'error', suppressed: false },
    { rule: 'own', level: 'note', file: 'src/a b.c', line: 4 },
    { level: 'warning', suppressed: true },
    { level: 'none' },
  ]);
});

test.each([
  ['sarif', { version: '2.1.0', runs: null }, 'a run of a scanner'],
  ['sarif', '', 'a run of a scanner'],
  ['sarif', scan({ results: undefined }), 'a finished run of lint'],
  [
    'sarif',
    scan({ invocations: [{ executionSuccessful: true }, { executionSuccessful: false }] }),
    'a finished run of lint',
  ],
  ['sarif', scan({ invocations: [{ exitSignalName: 'SIGKILL' }] }), 'a finished run of lint'],
  ['sarif', scan({ invocations: [{ exitSignalNumber: 9 }] }), 'a finished run of lint'],
  ['sarif', scan({ invocations: [{ processStartFailureMessage: 'Not found' }] }), 'a finished run of lint'],
  ['coverage', '', 'measured lines'],
  ['coverage', 'SF:a\nDA:1,1\nend_of_record\nSF:b\nLF:100\nLH:0\nend_of_record\n', 'measured lines'],
  ['coverage', 'TN:\nSF:a\nLF:9\nLH:9\nend_of_record\n', 'measured lines'],
  ['coverage', '<coverage line-rate="1"><packages/></coverage>', 'measured lines'],
  ['sbom', { bomFormat: 'CycloneDX', metadata: { component: { name: 'app' } } }, 'packages'],
  ['coverage', 'SF:a\nDA:1,1\nBRF:4\nBRH:0\nend_of_record\n', 'measured branches'],
  ['coverage', '<report name="app"><counter type="LINE" missed="0" covered="9"/></report>', 'measured lines'],
  ['sbom', { spdxVersion: 'SPDX-2.3', packages: [] }, 'packages'],
  ['sbom', { bomFormat: 'CycloneDX', components: [{}, { group: '@a', name: ' ' }] }, 'packages'],
  [
    'sbom',
    { bomFormat: 'CycloneDX', metadata: { component: { name: 'app' } }, components: [{ name: 'app' }] },
    'packages',
  ],
  ['sbom', spdx({ packages: [{ SPDXID: 'a' }] }), 'packages'],
  ['sbom', spdx({ documentDescribes: ['app'] }), 'packages'],
  ['sbom', spdx({ relationships: [related('SPDXRef-DOCUMENT', 'DESCRIBES', 'app')] }), 'packages'],
  ['sbom', spdx({ relationships: [related('app', 'DESCRIBED_BY', 'SPDXRef-DOCUMENT')] }), 'packages'],
])('%s takes %j for missing evidence', async (reader, content, what) => {
  expect(await read(reader, content)).toEqual({ missing: [`${what} in file`] });
});

test.each([
  ['csv', 'a,b\n1,2\n\n3\n', 'fewer fields', 4],
  ['csv', 'a,b\n1,2,3', 'a column that has no name', 2],
  ['csv', 'a, b\n1, "2"', 'space before', 2],
  ['csv', 'a,a\n1,2', 'two columns', 1],
  ['csv', 'a,b\n1,"2\n3,4', 'quote', 2],
  ['xml', '<a>\n<b></a>', 'not valid XML', 2],
  ['xml', Buffer.from('<a>\xe9</a>', 'latin1'), 'not valid UTF-8', 1],
  ['sarif', { results: [] }, 'not a SARIF log', 1],
  ['sarif', { version: '1.0.0', runs: [{ tool: { name: 'csc' } }] }, 'version 2.1', undefined],
  ['sarif', scan({ results: [{ level: 'high' }] }), 'a level', undefined],
  ['sarif', scan({ results: {} }), 'not a list', undefined],
  ['coverage', 'SF:a\nDA:1,1\nend_of_record\nSF:b\nDA:1,0', 'cut short', 4],
  ['coverage', 'SF:a\nDA:1\nend_of_record', 'not an lcov record', 2],
  ['coverage', '<coverage><project/></coverage>', 'not Cobertura', 1],
  ['sbom', { packages: [{ name: 'a' }] }, 'neither CycloneDX', 1],
])('%s refuses %j', async (reader, content, cause, line) => {
  expect(await read(reader, content)).toEqual({ error: expect.stringContaining(cause), line });
});

test.each(['toolExecutionNotifications', 'toolConfigurationNotifications'])(
  'an error among the %s is no clean scan, whatever else the tool says',
  async (name) => {
    const logged = (level) =>
      read('sarif', JSON.stringify(scan({ invocations: [{ executionSuccessful: true, [name]: [{ level }] }] })));
    expect(await logged('error')).toEqual({ missing: [expect.stringContaining('a finished run of lint')] });
    expect(await logged('warning')).toMatchObject({ results: [] });
  },
);

test.each([{ name: 'pack' }, { guid: 'g' }])('a rule in the extension %j gives its level', (toolComponent) => {
  const rules = [{ id: 'leak', defaultConfiguration: { level: 'error' } }];
  const tool = { driver: { name: 'lint' }, extensions: [{ name: 'pack', guid: 'g', rules }] };
  const { results } = findingsOf(scan({ tool, results: [{ rule: { index: 0, toolComponent } }] }), '/project');
  expect(results).toMatchObject([{ rule: 'leak', level: 'error' }]);
});

test('Cobertura classes share a line within a package, and never across packages', async () => {
  const file = (hits) =>
    `<class name="index" filename="index.js"><lines>
      <line number="1" hits="${hits}" condition-coverage="${hits * 100}% (${hits * 2}/2)"/>
    </lines></class>`;
  const report = (...packages) =>
    `<coverage><packages>${packages.map((classes) => `<package name="src"><classes>${classes}</classes></package>`).join('')}</packages></coverage>`;

  const apart = { lines: { found: 2, hit: 1 }, branches: { found: 4, hit: 2 } };
  expect(await read('coverage', report(file(1), file(0)))).toEqual({
    ...apart,
    files: [{ file: 'index.js', ...apart }],
  });
  expect(await read('coverage', report(file(1) + file(0)))).toMatchObject({
    lines: { found: 1, hit: 1 },
    branches: { found: 2, hit: 2 },
  });
});

test('lcov 2 marks branches with letters, and only an unreachable one is left out', async () => {
  const marked = ['7,0,0,4', '7,f0,1,0', '7,e0,2,-', '8,0,has(a, b),2', '9,U0,0,0', '9,fU0,1,0'];
  const report = `SF:a.cpp\nVER:3\n${marked.map((one) => `BRDA:${one}\n`).join('')}DA:7,4,abc\nend_of_record\n`;
  expect(await read('coverage', report)).toMatchObject({ branches: { found: 4, hit: 2 }, lines: { found: 1, hit: 1 } });
});

test('JaCoCo is counted by the lines of its source files, in every module', async () => {
  const module = (lines) => `<group name="m"><package name="shop/cart">
    <class name="shop/cart/Cart"><method name="add" line="3"><counter type="LINE" missed="0" covered="9"/></method></class>
    <sourcefile name="Cart.java">${lines}</sourcefile></package></group>`;
  const partly = '<line nr="3" mi="2" ci="1" mb="3" cb="1"/><line nr="4" mi="5" ci="0" mb="0" cb="0"/>';
  const counts = { lines: { found: 3, hit: 1 }, branches: { found: 4, hit: 1 } };
  expect(
    await read('coverage', `<report name="shop">${module(partly)}${module('<line nr="3" mi="1"/>')}</report>`),
  ).toEqual({
    ...counts,
    files: [{ file: 'shop/cart/Cart.java', ...counts }],
  });
});

test('a licence that a tool found in the files counts with those that are declared', async () => {
  const found = { licenses: [{ license: { id: 'GPL-3.0-only' } }] };
  const components = [{ name: 'a', licenses: [{ license: { id: 'ISC' } }], evidence: found }];
  const packages = [{ name: 'a', licenseDeclared: 'ISC', licenseInfoFromFiles: ['GPL-3.0-only', 'NOASSERTION'] }];
  for (const bom of [{ bomFormat: 'CycloneDX', components }, spdx({ packages })]) {
    expect(await read('sbom', bom)).toMatchObject({ packages: [{ licences: ['ISC', 'GPL-3.0-only'] }] });
  }
});
