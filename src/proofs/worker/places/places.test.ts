import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { project } from '../../../tooling/testing/project.ts';
import { checkFile, markdownRequirement } from '../../../tooling/testing/specs.ts';

const lines = (...all) => `${all.join('\n')}\n`;

const APP = lines(
  '{',
  '  "debug": false,',
  '  "tls": {',
  '    "on": false,',
  '    "verify": false,',
  '    "min": 1.1',
  '  },',
  '  "hosts": [',
  '    "a.example",',
  '    "b.local"',
  '  ],',
  '  "users": [',
  '    { "name": "ann", "admin": false },',
  '    { "name": "bob",',
  '      "admin": true }',
  '  ]',
  '}',
);

const FILES = {
  'app.json': APP,
  'windows.json': `\uFEFF${APP.replaceAll('\n', '\r\n')}`,
  'app.jsonc': lines('// Settings', '{', '  /* "tls": 1 */', '  "tls": {', '    "min": 1.1,', '  },', '}'),
  'app.toml': lines(
    'debug = false',
    '',
    '[tls.client]',
    'on = true',
    '[tls]',
    'min = 1.1',
    '[[user]]',
    'id = 1',
    '[[user]]',
    'limits.ports = [',
    '  80,',
    '  22,',
    ']',
  ),
  'app.xml': lines(
    '<?xml version="1.0"?>',
    '<app>',
    '  <debug/>',
    '  <tls',
    '    on="yes"',
    '    min="1.1">',
    '    <cipher>RC4</cipher>',
    '  </tls>',
    '</app>',
  ),
  'app.yaml': lines('# Settings', 'debug: false', 'tls:', '  verify: false', '  min: 1.1'),
  'many.yaml': lines('tls: {}', '---', 'debug: false', 'tls:', '  min: 1.1'),
  'app.csv': lines('host,note,min', 'a,"two', 'lines",1.3', 'b,,1.1'),
  'app.jsonl': lines('{"tls":{"min":1.3}}', '', '{"tls":{"min":1.1}}'),
  'app.ini': lines('; Settings', '[tls]', 'on = yes', 'min = 1.1'),
  'app.env': lines('# Settings', 'DEBUG=0', 'MIN=1.1'),
  'app.properties': lines('# Settings', 'debug=0', 'tls.min=1.1'),
  'app.tf': lines('# Settings', 'resource "tls" "main" {', '  on  = true', '  min = 1.1', '}'),
  Dockerfile: lines('# Build', 'FROM node:22', 'RUN true', 'USER root', 'ENV A=1 \\', '  B=2'),
  'pod.yaml': lines(
    'apiVersion: v1',
    'kind: Pod',
    'metadata: { name: web }',
    'spec:',
    '  containers:',
    '    - name: app',
    '      image: web:latest',
  ),
  'compose.yaml': lines('services:', '  web:', '    image: web', '    privileged: true'),
  'ci.yaml': lines('on: push', 'jobs:', '  test:', '    steps:', '      - name: Fetch', '        uses: a/b@main'),
  'on.yaml': lines('on:', '  push:', '  fork:', 'jobs: { a: { uses: ./a.yml } }'),
  'bom.json': lines(
    '{ "bomFormat": "CycloneDX", "components": [',
    '  { "name": "a", "version": "1" },',
    '  { "name": "b",',
    '    "version": "2" }',
    ']}',
  ),
  'app.zip': zipSync({ 'app.json': Buffer.from(APP) }),
};

const app = (body) => `const app = await evidence.json('app.json');\n${body}`;
const read = (reader, file, body) => `const app = await evidence.${reader}('${file}');\n${body}`;
const WRONG = 'expect(app.tls.min).toBe(1.3);';
const ABSENT = 'expect(app.tls.ciphers).toBe(1);';

// Name, body, the place of each failure, options.
const ROWS = [
  ['JSON, wrong', app(WRONG), ['app.json:6']],
  ['JSON, absent', app(ABSENT), ['app.json:3']],
  ['JSON as Windows saves it', read('json', 'windows.json', WRONG), ['windows.json:6']],
  ['JSONC, wrong', read('json', 'app.jsonc', WRONG), ['app.jsonc:5']],
  ['JSONC, absent', read('json', 'app.jsonc', ABSENT), ['app.jsonc:4']],
  ['TOML, wrong', read('toml', 'app.toml', WRONG), ['app.toml:6']],
  ['TOML, absent', read('toml', 'app.toml', ABSENT), ['app.toml:5']],
  ['TOML, in lists', read('toml', 'app.toml', 'expect(app.user[1].limits.ports).not.toContain(22);'), ['app.toml:12']],
  ['XML, wrong', read('xml', 'app.xml', "expect(app.children[1].attributes.min).toBe('1.3');"), ['app.xml:6']],
  ['XML, absent', read('xml', 'app.xml', "expect(app.children[1].attributes.max).toBe('1.3');"), ['app.xml:4']],
  ['XML, a text', read('xml', 'app.xml', "expect(app.children[1].children[0].text).toBe('AES');"), ['app.xml:7']],
  ['YAML, wrong', read('yaml', 'app.yaml', WRONG), ['app.yaml:5']],
  ['YAML, absent', read('yaml', 'app.yaml', ABSENT), ['app.yaml:3']],
  ['YAML, a later document', read('yamlDocuments', 'many.yaml', 'expect(app[1].tls.min).toBe(1.3);'), ['many.yaml:5']],
  ['CSV, wrong', read('csv', 'app.csv', "expect(app[1].min).toBe('1.3');"), ['app.csv:4']],
  ['CSV, blank', read('csv', 'app.csv', 'expect(app[1].note).toBeTruthy();'), ['app.csv:4']],
  ['JSON Lines, wrong', read('jsonLines', 'app.jsonl', 'expect(app[1].tls.min).toBe(1.3);'), ['app.jsonl:3']],
  ['JSON Lines, absent', read('jsonLines', 'app.jsonl', 'expect(app[1].tls.max).toBe(1.3);'), ['app.jsonl:3']],
  ['INI, wrong', read('ini', 'app.ini', WRONG), ['app.ini:4']],
  ['INI, absent', read('ini', 'app.ini', ABSENT), ['app.ini:2']],
  ['dotenv, wrong', read('dotenv', 'app.env', "expect(app.MIN).toBe('1.3');"), ['app.env:3']],
  ['dotenv, absent', read('dotenv', 'app.env', "expect(app.MAX).toBe('1.3');"), ['app.env:1']],
  [
    'properties, wrong',
    read('properties', 'app.properties', "expect(app['tls.min']).toBe('1.3');"),
    ['app.properties:3'],
  ],
  [
    'properties, absent',
    read('properties', 'app.properties', "expect(app['tls.max']).toBe('1.3');"),
    ['app.properties:1'],
  ],
  ['HCL, wrong', read('hcl', 'app.tf', 'expect(app.blocks[0].attributes.min).toBe(1.3);'), ['app.tf:4']],
  ['HCL, absent', read('hcl', 'app.tf', 'expect(app.blocks[0].attributes.max).toBe(1.3);'), ['app.tf:2']],
  ['Dockerfile, wrong', read('dockerfile', 'Dockerfile', "expect(app.final.user).toBe('node');"), ['Dockerfile:4']],
  ['Dockerfile, absent', read('dockerfile', 'Dockerfile', "expect(app.final.name).toBe('app');"), ['Dockerfile:2']],
  [
    'Kubernetes, wrong',
    read('kubernetes', 'pod.yaml', "expect(app.containers[0].image).toBe('web:1');"),
    ['pod.yaml:7'],
  ],
  [
    'Kubernetes, absent',
    read('kubernetes', 'pod.yaml', 'expect(app.containers[0].resources).toBeDefined();'),
    ['pod.yaml:6'],
  ],
  [
    'compose, wrong',
    read('compose', 'compose.yaml', 'expect(app.services[0].privileged).toBe(false);'),
    ['compose.yaml:4'],
  ],
  [
    'compose, absent',
    read('compose', 'compose.yaml', 'expect(app.services[0].read_only).toBe(true);'),
    ['compose.yaml:2'],
  ],
  ['a workflow, wrong', read('workflows', 'ci.yaml', "expect(app.steps[0].ref).toBe('v1');"), ['ci.yaml:6']],
  ['a workflow, absent', read('workflows', 'ci.yaml', 'expect(app.steps[0].shell).toBeDefined();'), ['ci.yaml:5']],
  ['an SBOM', read('sbom', 'bom.json', "expect(app.packages[1].version).toBe('1');"), ['bom.json:4']],
  [
    'in an archive',
    `const app = await (await evidence.zip('app.zip')).json('app.json'); ${WRONG}`,
    ['app.zip!/app.json:6'],
  ],

  ['an absent parent', app('expect(app.tls.client?.on).toBe(true);'), ['app.json:3']],
  ['a label that is read last', app('expect(app.users[1].admin, app.users[1].name).toBe(false);'), ['app.json:15']],
  ['an equal value read before', app('if (!app.debug) expect(app.tls.verify).toBe(true);'), ['app.json:5']],
  [
    'equal values taken out together',
    app("const { on, verify } = app.tls;\nexpect.soft(on, 'a').toBe(true);\nexpect(verify, 'b').toBe(true);"),
    ['app.json:4', 'app.json:5'],
  ],
  ['a value worked out', app('expect(app.tls.min >= 1.2).toBe(true);'), ['app.json:6']],
  ['a list summed up', app("expect(app.hosts.includes('c')).toBe(true);"), ['app.json:8']],
  ['a search in vain', app("expect(app.users.find((user) => user.name === 'eve')).toBeDefined();"), ['app.json:12']],
  ['a list that lacks an item', app("expect(app.users.map((user) => user.name)).toContain('eve');"), ['app.json:12']],
  ['a count', app('expect(app.users.filter((user) => user.name).length).toBe(1);'), ['app.json:12']],
  ['a key of what was found', app('expect(app.users.find((user) => user.admin).age).toBe(1);'), ['app.json:14']],
  ['the keys of a mapping', app("expect(Object.keys(app.tls)).toContain('ca');"), ['app.json:3']],
  ['a key as label', app('for (const [k, v] of Object.entries(app.tls)) expect(v, k).toBe(true);'), ['app.json:4']],
  [
    'subjects that are entries',
    app("await each('key', Object.entries(app.tls), { name: ([k]) => k }, ([, v]) => expect(v).toBeTruthy());"),
    ['app.json:4', 'app.json:5'],
  ],
  [
    'a trigger',
    read('workflows', 'on.yaml', "expect(app.workflows[0].triggers).not.toContain('fork');"),
    ['on.yaml:3'],
  ],
  [
    'a variable on a continued line',
    read('dockerfile', 'Dockerfile', "expect(app.instructions[3].variables[1].value).toBe('1');"),
    ['Dockerfile:6'],
  ],
  ['a part of a mapping', app('expect(app).toMatchObject({ debug: false, tls: { min: 1.3 } });'), ['app.json:6']],
  ['a property', app("expect(app).toHaveProperty('users[1].admin', false);"), ['app.json:15']],
  [
    'fields put together',
    app('const { on, min } = app.tls;\nexpect({ on, min }).toEqual({ on: false, min: 1.3 });'),
    ['app.json:6'],
  ],
  ['a sorted list', app('expect(app.users.reverse()[0].admin).toBe(false);'), ['app.json:15']],
  ['offending items', app('expect(app.users.filter((user) => user.admin)).toEqual([]);'), ['app.json:14']],
  ['offending names', app('expect(app.users.map((user) => user.name)).toEqual([]);'), ['app.json:13', 'app.json:14']],
  [
    'a schema',
    "await evidence.json('app.json', { schema: { type: 'object', properties: { tls: { type: 'object', required: ['ca'], properties: { min: { const: 1.3 } } } } } });",
    ['app.json:3', 'app.json:6'],
  ],
  ['no evidence behind it', app("app.debug;\nexpect(await evidence.text('app.toml')).toBe('');"), [undefined]],

  ['subjects', app("await each('user', app.users, (user) => expect(user.admin).toBe(false));"), ['app.json:15']],
  [
    'subjects that are texts',
    app("await each('host', app.hosts, (host) => expect(host).toMatch(/example/));"),
    ['app.json:10'],
  ],
  [
    'a check that can not be traced',
    app("await each('user', app.users, (user) => expect(structuredClone(user).admin).toBe(false));"),
    ['app.json:14'],
  ],
  [
    'a check with needs',
    app("await each('user', app.users, (user) => expect(user.admin).toBe(false));"),
    ['app.json:14'],
    "{ needs: ['loopback'] }",
  ],
  ['a check that fails only once', app('expect(app.tls.min).toBe(runs++ ? 1.1 : 1.3);'), [undefined]],
];

test('a failure points at the line of its value, or of the mapping that lacks it', async () => {
  const { json } = project({
    ...FILES,
    'spec/a.md': markdownRequirement('a'),
    'checks/a.check.ts': checkFile(
      'let runs = 0;',
      ...ROWS.map(
        ([name, body, , options = '{}']) =>
          `check('a', '${name}', ${options}, async ({ evidence, each, expect }) => {\n${body}\n});`,
      ),
      "check('a', 'no rerun has come before it', ({ expect }) => expect(runs).toBe(1));",
    ),
  });
  const checks = (await json('check', '--sandbox', 'node')).requirement('a').checks;
  const results = Object.fromEntries(checks.map((check) => [check.name, check]));
  for (const [name, , places] of ROWS) {
    const { outcome, failures, assertions, error } = results[name];
    expect.soft([outcome, error], name).toEqual(['fail', undefined]);
    expect
      .soft(
        failures?.map(({ at }) => at && `${at.file}:${at.line}`),
        name,
      )
      .toEqual(places);
    expect.soft(assertions.find(({ passed }) => !passed)?.at, name).toEqual(failures?.[0].at);
  }
  expect(results.subjects.subjects.short).toEqual([{ name: 'bob', outcome: 'fail', file: 'app.json', line: 14 }]);
  expect(results['no rerun has come before it'].outcome).toBe('pass');
});
