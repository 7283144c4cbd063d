import { readFileSync, writeFileSync } from 'node:fs';
import { build, type Plugin } from 'esbuild';
import { globSync } from 'tinyglobby';
import { FOR_NODE } from './for-node.ts';

/** What the package exports, what Vite is pointed to, and what starts as a thread. */
const ENTRIES = [
  'src/{index,api}.ts',
  'src/hosts/cli/main.ts',
  'src/hosts/integration/{index,in-vite,look-up}.ts',
  'src/**/*-thread.ts',
];

const { dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const installed = Object.keys({ ...dependencies, ...peerDependencies });

/** A bundled library keeps its own imports, which may be of another version than Upheld installs. */
const installedStayImports: Plugin = {
  name: 'installed-packages',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^[^.]/ }, ({ path, importer }) =>
      !importer.includes('node_modules') && installed.some((name) => `${path}/`.startsWith(`${name}/`))
        ? { path, external: true }
        : undefined,
    ),
};

/** Bundles all that runs outside a sandbox. Node loads a few chunks much sooner than hundreds of modules. */
export async function bundleHost(bundled: string[]): Promise<void> {
  const { metafile } = await build({
    ...FOR_NODE,
    entryPoints: globSync(ENTRIES).map((file) => ({ in: file, out: file.replace(/^src\/(hosts\/)?|\.ts$/g, '') })),
    outdir: 'lib',
    chunkNames: 'chunks/[name]-[hash]',
    plugins: [installedStayImports],
  });
  // Node reads the nearest package.json again for every chunk, and the package's own is long.
  writeFileSync('lib/chunks/package.json', '{ "type": "module" }\n');
  bundled.push(...Object.keys(metafile.inputs));
}
