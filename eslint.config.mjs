import { existsSync } from 'node:fs';
import path from 'node:path';
import js from '@eslint/js';
import astro from 'eslint-plugin-astro';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

const shared = ['model', 'platform'];
const stages = [...shared, 'inputs', 'proofs', 'verdict', 'outputs'];

/** What each part of src/ may import besides itself. The first line that takes in a file is the one that counts. */
const allowedImports = {
  'index.ts': ['model', 'proofs/evidence', 'proofs/worker'],
  'api.ts': ['model', 'commands', 'outputs/reporters'],
  model: [],
  platform: ['model'],
  verdict: ['model'],
  'inputs/snapshot': [...shared, 'inputs', 'verdict'],
  inputs: shared,
  // These run inside the sandbox, and know nothing of the project.
  'proofs/secrets': ['model'],
  'proofs/evidence': [...shared, 'proofs/attestation', 'proofs/secrets'],
  'proofs/worker': [...shared, 'index.ts', 'proofs/evidence', 'proofs/secrets'],
  proofs: [...shared, 'inputs', 'verdict', 'outputs/reporters/report-schema.ts'],
  outputs: shared,
  pipeline: stages,
  release: [...stages, 'pipeline'],
  init: [...stages, 'pipeline'],
  commands: [...stages, 'pipeline', 'release', 'init'],
  // The built-in standards import the package by its name, as any project does.
  standards: [],
  // A host shows what a command gives it.
  hosts: [...shared, 'api.ts', 'commands', 'outputs'],
};

const source = path.join(import.meta.dirname, 'src');
const inSource = (file) => path.relative(source, file).replaceAll(path.sep, '/');
const isIn = (file) => (part) => file === part || file.startsWith(`${part}/`);

/** Judges where an import leads, so that neither a dynamic import nor a roundabout path gets past. */
const layers = {
  create({ filename, report }) {
    const part = Object.keys(allowedImports).find(isIn(inSource(filename)));
    if (!part) return { Program: (node) => report({ node, message: 'Give this folder a line in allowedImports.' }) };
    const allowed = [part, ...allowedImports[part]];
    function check({ source: node }) {
      if (typeof node?.value !== 'string') return;
      const target = path.resolve(path.dirname(filename), node.value);
      const isOwn = node.value.startsWith('.') && existsSync(target);
      if (isOwn ? allowed.some(isIn(inSource(target))) : part !== 'model' || node.value === 'fastest-levenshtein')
        return;
      report({ node, message: `${part} may import only: ${allowed.join(', ')}.` });
    }
    return { 'ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration': check };
  },
};

export default defineConfig(
  { ignores: ['lib', '**/dist', '**/.astro', '**/.upheld', 'src/tooling/testing/released'] },
  js.configs.recommended,
  typescript.configs.strict,
  astro.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  {
    files: ['src/**/*.ts'],
    ignores: ['**/*.test.ts', 'src/tooling/testing/**'],
    languageOptions: { parserOptions: { project: './tsconfig.json' } },
    rules: { '@typescript-eslint/no-floating-promises': 'error' },
  },
  {
    files: ['src/**/*.{ts,astro}'],
    ignores: ['**/*.test.ts', 'src/tooling/**'],
    plugins: { upheld: { rules: { layers } } },
    rules: { 'upheld/layers': 'error' },
  },
);
