import { existsSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { faultLine } from '../../../tooling/testing/documents.ts';
import { project, temporaryFolder } from '../../../tooling/testing/project.ts';

const HOSTILE = '<b data-status="pass" onclick="planted()">Bold</b><script>planted()</script>\\u00000\\u0000';

const remarkPlugin = (word) => `export default () => (tree) => {
  console.log('chatter');
  tree.children[0].children.at(-1).value += ' ${word}';
  tree.children.push({ type: 'html', value: '${HOSTILE}' }, { type: 'paragraph', children: [], data: { hName: 'iframe', hProperties: { src: 'planted' } } });
};`;
const MACRO = `module.exports.register = (registry) => registry.inlineMacro('insn', function () {
  this.process((parent, target) => this.createInline(parent, 'quoted', target.toUpperCase() + '${HOSTILE}'));
});`;

test('plugins of both kinds shape the text on every run, and what they return is sanitised', async () => {
  const spec = project({
    'upheld.yaml': 'extensions: { remark: [remark-word], asciidoctor: [./insn.cjs] }',
    'node_modules/remark-word/package.json': { type: 'module', exports: { import: './index.js' } },
    'node_modules/remark-word/index.js': remarkPlugin('now'),
    'insn.cjs': MACRO,
    'spec/a.md': 'r[a]\nIt MUST go',
    'spec/b.adoc': 'include::../part.adoc[]',
    'part.adoc': '[requirement#b]\ninsn:add[]',
  });
  const { report } = await spec.json('build', '--no-search');
  expect(report.requirements).toMatchObject([
    { text: 'It MUST go now' },
    { file: 'part.adoc', text: expect.stringMatching(/^ADDBold/) },
  ]);
  for (const name of ['a', 'b']) {
    const page = spec.read(`dist/spec/${name}/index.html`);
    expect([page.includes('<b>Bold</b>'), /planted|\0/.test(page)]).toEqual([true, false]);
  }
  spec.write({ 'node_modules/remark-word/index.js': remarkPlugin('later') });
  expect((await spec.json('list')).report.requirements[0].text).toBe('It MUST go later');
});

test('a plugin can neither read a file outside the project nor write one inside', async () => {
  const secret = path.join(temporaryFolder(), 'secret.txt');
  writeFileSync(secret, 'planted');
  const spec = project({
    'upheld.yaml': 'extensions: { remark: [plugin.mjs], asciidoctor: [absent] }',
    'plugin.mjs': `import fs from 'node:fs';
      export default () => (tree, file) => {
        if (file.path.includes('write')) fs.writeFileSync('made.txt', '');
        else tree.children.push({ type: 'text', value: fs.readFileSync(${JSON.stringify(secret)}, 'utf8') });
      };`,
    'spec/read.md': 'r[a]\nOne.',
    'spec/write.md': 'r[b]\nTwo.',
    'spec/z.adoc': 'Prose.',
  });
  const { report, exitCode } = await spec.json('list');
  const faults = report.diagnostics.filter(({ code }) => code === 'extension-failed');
  expect(faults.map(faultLine)).toEqual(
    ['read.md', 'write.md', 'z.adoc'].map((name) => `error extension-failed spec/${name}`),
  );
  expect(faults.map(({ message }) => /secret\.txt|made\.txt|restricted|absent cannot be loaded/.test(message))).toEqual(
    [true, true, true],
  );
  expect([exitCode, existsSync(path.join(spec.root, 'made.txt'))]).toEqual([2, false]);
});
