import { existsSync } from 'node:fs';
import path from 'node:path';
import js from '@eslint/js';
import astro from 'eslint-plugin-astro';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

const shared = ['model', 'platform'];
const stages = [...shared, 'inputs', 'proofs', 'verdict', 'outputs', 'pipeline'];
const hosts = [...shared, 'api.ts', 'commands', 'pipeline', 'release', 'outputs', 'hosts/dev'];

/** What each part of src/ may import besides itself. Data flows one way, so no stage imports a later one. */
const allowedImports = {
  'index.ts': ['model', 'proofs/evidence', 'proofs/worker'],
  'api.ts': ['model', 'commands'],
  model: [],
  platform: ['model'],
  'inputs/config': shared,
  'inputs/documents': shared,
  'inputs/lock': shared,
  'inputs/code-tags': shared,
  'inputs/standards': shared,
  'proofs/evidence': [...shared, 'proofs/attestation'],
  'proofs/attestation': [...shared, 'proofs/evidence', 'proofs/sandbox'],
  'proofs/worker': [...shared, 'index.ts', 'proofs/evidence'],
  'proofs/sandbox': shared,
  'proofs/runner': [...shared, 'proofs/sandbox'],
  'proofs/test-reports': [...shared, 'proofs/evidence'],
  'proofs/sign-offs': stages,
  'proofs/replay': stages,
  verdict: ['model'],
  'outputs/wording': ['model'],
  'outputs/reporters': [...shared, 'outputs/wording'],
  'outputs/site': [...shared, 'outputs/wording', 'verdict/invalid-report.ts'],
  pipeline: [...shared, 'inputs', 'proofs', 'verdict', 'outputs', 'init/detect', 'commands'],
  release: [...stages, 'commands'],
  commands: [...stages, 'hosts/dev'],
  'init/detect': [...shared, 'inputs', 'outputs/wording'],
  init: [...shared, 'inputs', 'pipeline', 'verdict', 'outputs/wording'],
  'hosts/cli': [...hosts, 'init', 'hosts/editor', 'proofs/sign-offs'],
  'hosts/dev': [...hosts, 'verdict/invalid-report.ts'],
  'hosts/integration': hosts,
  'hosts/editor': [...hosts, 'init'],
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
