/** A small policy, as its author would keep it: with parameters, a helper, a schema, controls and a sample. */
export const POLICY = {
  'package.json': { name: '@acme/policy', version: '1.0.0', type: 'module', files: ['upheld.yaml', 'spec', 'checks'] },
  'upheld.yaml': `params:
  maxAgeDays: { type: integer, minimum: 1, default: 90 }
  file: { type: string, default: keys.json }
redact: [serial]
reveal: [token]
sandbox: { allow: [network] }
annotate:
  - { match: ['keys.*'], tags: [level-1] }
decisions:
  - { id: ship, requires: ['*'] }
`,
  'spec/keys.md': `# Keys

r[keys.age]
A key MUST be at most {{maxAgeDays}} days old.

r[keys.listed]
Each key MUST be listed with its name and age. See [the owner](#owner.named).

r[owner.named]
Each key MUST have an owner.
`,
  'checks/keys.ts': `export const keysOf = (t, options) => t.evidence.json(t.params.file, options);\n`,
  'checks/keys.schema.json': { type: 'array', items: { type: 'object', required: ['name', 'age'] } },
  'checks/controls/old.json': [{ name: 'old', age: 91 }],
  'checks/keys.check.ts': `import { check } from 'upheld';
import { keysOf } from './keys.ts';

check('keys.age', 'no key is too old', { rejects: [{ 'keys.json': 'checks/controls/old.json' }] }, async (t) => {
  await t.each('key', await keysOf(t), (key) => {
    t.expect(key.age, 'age').toBeLessThanOrEqual(t.params.maxAgeDays);
  });
});

check('keys.listed', 'the list has its shape', async (t) => {
  await keysOf(t, { schema: 'checks/keys.schema.json' });
});

check('owner.named', 'each key has an owner', { rejects: [{ '{{file}}': 'checks/controls/old.json' }] }, async (t) => {
  await t.each('key', await keysOf(t), (key) => {
    t.expect(key.owner, 'owner').toBeTruthy();
  });
});
`,
  'keys.json': [{ name: 'sample', age: 10, owner: 'platform' }],
};

/** The policy's files, as they lie in a folder of another project. */
export const policyIn = (folder: string, changes: object = {}) =>
  Object.fromEntries(
    Object.entries({ ...POLICY, ...changes }).map(([file, content]) => [`${folder}/${file}`, content]),
  );
