import type { Files } from './projects.ts';

const times = <T>(length: number, make: (index: number) => T): T[] => Array.from({ length }, (_, index) => make(index));
const marked = (length: number) => times(length, (index) => `r[item.n${index}]\nItem ${index} MUST hold.\n`).join('\n');

/** One document, and one file with a check for each of its requirements. */
const checked = (length: number, options: string, body: string): Files => [
  ['spec/a.md', marked(length)],
  [
    'checks/a.check.ts',
    [
      "import { check } from 'upheld';",
      ...times(length, (index) => `check('item.n${index}', 'holds', ${options}, async (t) => { ${body} });`),
    ].join('\n'),
  ],
];

export const vendored = (length: number): Files =>
  times(length, (index) => [`vendor/package-${index % 500}/file-${index}.js`, `export default ${index};\n`]);

export const LARGE_JSON_READS = 200;

/** About 5 MB, shaped like a list of packages. */
export function largeJson(): Files {
  const components = times(28_000, (index) => ({
    name: `package-${index}`,
    version: `${index % 9}.${index % 31}.0`,
    purl: `pkg:npm/package-${index}@${index % 9}.${index % 31}.0`,
    size: index * 37,
    licenses: [{ id: 'MIT' }],
    description: `The package number ${index} of this list`,
  }));
  const body = "t.expect((await t.evidence.json('large.json')).components.length).toBe(28000);";
  return [...checked(LARGE_JSON_READS, '{}', body), ['large.json', JSON.stringify({ components })]];
}

export const waiting = (): Files =>
  checked(50, '{ concurrent: true }', 'await new Promise((done) => setTimeout(done, 1000)); t.expect(1).toBe(1);');

export const browsing = (length: number): Files => [
  ...checked(length, "{ needs: ['browser'] }", "t.expect(await (await t.page('public')).title()).toBe('Here');"),
  ['public/index.html', '<!doctype html><title>Here</title>'],
];

/** 50,000 cases, of which 2,000 name a requirement. The rest have parameters, in brackets or not. */
export function testReport(inBrackets: boolean): Files {
  const name = (index: number) => {
    if (index < 2000) return `holds [item.n${index}]`;
    return inBrackets ? `test_parse[case-${index}.x]` : `test_parse case-${index}.x`;
  };
  const cases = times(50_000, (index) => `<testcase classname="suite" name="${name(index)}"/>`);
  return [
    ['spec/a.md', marked(2000)],
    ['upheld.yaml', 'tests: [junit.xml]\n'],
    ['junit.xml', `<testsuite name="suite">\n${cases.join('\n')}\n</testsuite>\n`],
  ];
}

export const onePage = (length: number): Files => [['spec/a.md', marked(length)]];

export const manyDocuments = (length: number): Files =>
  times(length, (index) => [
    `spec/part-${index % 100}/doc-${index}.md`,
    `# Document ${index}\n\nr[item.n${index}]\nIt MUST hold.\n`,
  ]);

/** A book in 30 chapters, whose 3,000 requirements are anchored list items. */
export const book = (): Files => [
  ['book.adoc', `= Book\n\n${times(30, (chapter) => `include::chapters/${chapter}.adoc[]\n`).join('\n')}`],
  ...times(30, (chapter): Files[number] => [
    `chapters/${chapter}.adoc`,
    `== Chapter ${chapter}\n\n${times(100, (item) => `* [[VUID-call${chapter}-${item}]] The handle ${item} MUST be valid.\n`).join('')}`,
  ]),
];
