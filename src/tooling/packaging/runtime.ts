import { cp } from 'node:fs/promises';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { bundleForNode } from './for-node.ts';

/** All that a program imports at its start is one chunk, which Node loads sooner than many. */
function bundleProgram(file: string): Promise<string[]> {
  const name = path.basename(file, '.program.ts');
  // The program itself stays out, since a chunk that it loads later would wait for its top-level `await`.
  const isImported = (module: string) => module !== path.resolve(file);
  return bundleForNode(
    { input: file },
    {
      dir: 'lib/runtime',
      entryFileNames: `${name}.mjs`,
      chunkFileNames: `${name}-[name]-[hash].mjs`,
      codeSplitting: { groups: [{ name: 'start', tags: ['$initial'], test: isImported }] },
    },
  );
}

/** Bundles each `*.program.ts` with its dependencies, so that a sandbox needs one folder and no node_modules. */
export async function bundleRuntime(bundled: string[]): Promise<void> {
  const programs = globSync('src/**/*.program.ts').map(bundleProgram);
  // A worker loads it only when it has to, and cannot wait for an import then.
  const jiti = bundleForNode(
    { input: 'node_modules/jiti/lib/jiti.cjs', external: ['../dist/babel.cjs'] },
    { file: 'lib/runtime/jiti.cjs', format: 'cjs' },
  );
  bundled.push(...(await Promise.all([...programs, jiti])).flat());
  // jiti's Babel, which the worker loads only for the files that need it.
  await cp('node_modules/jiti/dist/babel.cjs', 'lib/runtime/babel.cjs');
}
