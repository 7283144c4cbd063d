import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { CodeSplittingGroup } from 'rolldown';
import { globSync } from 'tinyglobby';
import { bundleForNode } from './for-node.ts';

/** The programs, the API, and what starts as a thread. They share their chunks. */
const PROGRAMS = ['src/api.ts', 'src/hosts/cli/main.ts', 'src/hosts/integration/index.ts', 'src/**/*-thread.ts'];

/** What a check or an Astro page imports. It must not bring a program's chunk with it. */
const LIBRARIES = ['src/index.ts', 'src/hosts/integration/{in-vite,look-up}.ts'];

/**
 * Node loads one large chunk much sooner than a hundred small ones. So each step of a common run is one chunk: these
 * modules, with all that they import and no earlier chunk has.
 */
const STEPS = {
  check: [
    'src/hosts/cli/{program,check}.ts',
    'src/proofs/sandbox/backends/{bubblewrap,node}.ts',
    'src/outputs/reporters/terminal/terminal.ts',
  ],
  documents: ['src/inputs/documents/drafts/parse-queue.ts'],
  markdown: ['src/inputs/documents/markdown/parse-markdown.ts'],
};

const { dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const installed = Object.keys({ ...dependencies, ...peerDependencies });

/** A bundled library keeps its own imports, which may be of another version than Upheld installs. */
const staysAnImport = (imported: string, importer = '') =>
  !importer.includes('node_modules') && installed.some((name) => `${imported}/`.startsWith(`${name}/`));

function bundle(entries: string[], groups: CodeSplittingGroup[]): Promise<string[]> {
  const named = globSync(entries).map((file) => [file.replace(/^src\/(hosts\/)?|\.ts$/g, ''), file]);
  return bundleForNode(
    { input: Object.fromEntries(named), external: staysAnImport },
    { dir: 'lib', chunkFileNames: 'chunks/[name]-[hash].js', codeSplitting: { groups } },
  );
}

/** Bundles all that runs outside a sandbox. */
export async function bundleHost(bundled: string[]): Promise<void> {
  const groups = Object.entries(STEPS).map(([name, patterns]) => {
    const modules = globSync(patterns).map((file) => path.resolve(file));
    return { name, test: (module: string) => modules.includes(module) };
  });
  bundled.push(...(await bundle(PROGRAMS, groups)), ...(await bundle(LIBRARIES, [])));
  // Node reads the nearest package.json again for every chunk, and the package's own is long.
  writeFileSync('lib/chunks/package.json', '{ "type": "module" }\n');
}
