import js from '@eslint/js';
import astro from 'eslint-plugin-astro';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

const shared = ['model', 'files', 'spelling'];

/** What each folder of src/ may import. Data flows one way, so no stage imports another. */
const allowedImports = {
  model: [],
  files: ['model'],
  spelling: [],
  config: shared,
  documents: shared,
  'code-tags': shared,
  evidence: ['model'],
  'test-reports': [...shared, 'evidence'],
  worker: ['model', 'evidence'],
  sandbox: shared,
  runner: [...shared, 'sandbox'],
  baseline: shared,
  git: shared,
  verdict: ['model', 'spelling'],
  reporters: shared,
  citations: shared,
  scaffold: shared,
  site: shared,
};
const folders = [...Object.keys(allowedImports), 'pipeline', 'cli', 'integration', 'testing', 'packaging', 'bench'];

const forbidImports = (files, patterns) => ({
  files,
  ignores: ['**/*.test.ts'],
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});

export default defineConfig(
  { ignores: ['lib', '**/dist', '**/.astro', '**/.upheld'] },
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
    ignores: ['**/*.test.ts', 'src/testing/**'],
    languageOptions: { parserOptions: { project: './tsconfig.json' } },
    rules: { '@typescript-eslint/no-floating-promises': 'error' },
  },
  Object.entries(allowedImports).map(([folder, allowed]) =>
    forbidImports(
      [`src/${folder}/**`],
      [
        {
          regex: `^(\\.\\./)+(${folders.filter((other) => other !== folder && !allowed.includes(other)).join('|')})[/.]`,
          message: `${folder}/ may import only: ${allowed.join(', ') || 'its own files'}.`,
        },
        ...(folder === 'model' ? [{ regex: '^[^.]', message: 'model/ imports nothing.' }] : []),
      ],
    ),
  ),
  forbidImports(
    ['src/index.ts'],
    [{ regex: '^(?!\\./(model|evidence|worker)/)', message: 'The check API imports no parser and no Astro.' }],
  ),
);
