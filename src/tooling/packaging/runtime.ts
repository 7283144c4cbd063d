import { cp } from 'node:fs/promises';
import path from 'node:path';
import { build } from 'esbuild';
import { globSync } from 'tinyglobby';
import { FOR_NODE } from './for-node.ts';

/** Bundles each `*.program.ts` with its dependencies, so that a sandbox needs one folder and no node_modules. */
export async function bundleRuntime(bundled: string[]): Promise<void> {
  const { metafile } = await build({
    ...FOR_NODE,
    entryPoints: globSync('src/**/*.program.ts').map((file) => ({ in: file, out: path.basename(file, '.program.ts') })),
    outdir: 'lib/runtime',
    outExtension: { '.js': '.mjs' },
  });
  bundled.push(...Object.keys(metafile.inputs));
  // A worker loads it only when it has to, and cannot wait for an import then.
  const jiti = await build({
    ...FOR_NODE,
    splitting: false,
    format: 'cjs',
    banner: {},
    entryPoints: ['node_modules/jiti/lib/jiti.cjs'],
    external: ['../dist/babel.cjs'],
    outfile: 'lib/runtime/jiti.cjs',
  });
  bundled.push(...Object.keys(jiti.metafile.inputs));
  // jiti's Babel, which the worker loads only for the files that need it.
  await cp('node_modules/jiti/dist/babel.cjs', 'lib/runtime/babel.cjs');
}
