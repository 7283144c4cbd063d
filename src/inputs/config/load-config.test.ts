import { expect, test } from 'vitest';
import { defaultConfig } from '../../model/config.ts';
import { project } from '../../tooling/testing/project.ts';
import { loadConfig } from './load-config.ts';

const load = (text) => loadConfig(project({ 'upheld.yaml': text }).root);
const waiver = (expires) =>
  `waivers:\n  - requirement: 1.10\n    by: owner\n    reason: Pilot\n    expires: ${expires}\n`;

test.each(['', '# nothing\n', '---\n', 'waivers:\n# - none\n'])('%j gives the defaults', async (text) => {
  expect(await load(text)).toEqual({ config: defaultConfig(), written: {}, diagnostics: [] });
});

test('a file as Windows saves it is read, with numbers and dates as written', async () => {
  const { config, diagnostics } = await load(
    `\ufeffsandbox: { pids: 64 }\n${waiver('2027-03-31')}`.replaceAll('\n', '\r\n'),
  );
  expect([diagnostics, config.sandbox]).toEqual([[], { ...defaultConfig().sandbox, pids: 64 }]);
  expect(config.waivers).toEqual([
    { requirement: '1.10', by: 'owner', reason: 'Pilot', expires: '2027-03-31', line: 3 },
  ]);
});

test.each([
  ['title: A\nsandbx: {}', 2, 'Did you mean "sandbox"?'],
  ['sandbox:\n  backend: auto\n  requires: os', 3, 'Did you mean "require"?'],
  ['sandbox: { backend: unsandboxed }', 1, 'must be one of'],
  ['title: A\ntitle: B', 2, 'unique'],
  ['spec: spec/*.md', 1, 'must be a list'],
  ['spec:\n  - !drafts/**\n', 2, 'Quote'],
  ['spec:\n  - *.md\n', 2, 'Quote'],
  ['title: A\rspec: []\r', 1, 'carriage return'],
  ['# Ours\rspec: []\r', 1, 'carriage return'],
  ['title:\u00a0A\nspec: []', 1, 'no-break space'],
  ['sandbox:\n\trequire: os', 2, 'spaces'],
  ['- a list', 1, 'must be a mapping'],
  ['title: A\n---\nwaivers: []', 2, 'multiple documents'],
  [waiver('2027-02-30'), 5, 'YYYY-MM-DD'],
  [waiver('31/03/2027'), 5, 'YYYY-MM-DD'],
  ['waivers: [{ requirement: a, by: owner, reason: Pilot }]', 1, 'lacks "expires"'],
  ['decisions: [{ id: go, requires: [] }]', 1, 'requires'],
  [Buffer.from('title: Caf\u00e9', 'latin1'), undefined, 'UTF-8'],
])('%j is refused', async (text, line, said) => {
  const [diagnostic] = (await load(text)).diagnostics;
  expect([diagnostic.file, diagnostic.line]).toEqual(['upheld.yaml', line]);
  expect(`${diagnostic.message} ${diagnostic.hint}`).toContain(said);
});
