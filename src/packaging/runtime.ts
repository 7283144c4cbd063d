import { cp } from 'node:fs/promises';
import path from 'node:path';
import { build } from 'esbuild';
import { globSync } from 'tinyglobby';

/** Bundles each `*.program.ts` with its dependencies, so that a sandbox needs one folder and no node_modules. */
export async function bundleRuntime(bundled: string[]): Promise<void> {
  const { metafile } = await build({
    metafile: true,
    entryPoints: globSync('src/**/*.program.ts').map((file) => ({ in: file, out: path.basename(file, '.program.ts') })),
    outdir: 'lib/runtime',
    outExtension: { '.js': '.mjs' },
    bundle: true,
    splitting: true,
    // Less to parse at each worker's start. Names stay, since messages show those of errors.
    minifyWhitespace: true,
    minifySyntax: true,
    format: 'esm',
    platform: 'node',
    target: 'node20.19',
    mainFields: ['module', 'main'],
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
  });
  bundled.push(...Object.keys(metafile.inputs));
  // jiti's Babel, which the worker loads only for the files that need it.
  await cp('node_modules/jiti/dist/babel.cjs', 'lib/runtime/babel.cjs');
}
