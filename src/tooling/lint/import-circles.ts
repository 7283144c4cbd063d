// Fails when two folders of src/ import each other, directly or through others. Imports of types count too.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';

const RELATIVE_IMPORT = /(?:from|import\(?) ?'(\.[^']+)'/g;

/** For each folder, the folders beside it that it imports, each with one such import. */
const imports = new Map<string, Map<string, string>>();

/** The two folders at which the paths part. A folder and its own parent are no such pair. */
function partingFolders(file: string, target: string): [string, string] | undefined {
  const from = path.posix.dirname(file).split('/');
  const to = path.posix.dirname(target).split('/');
  const depth = from.findIndex((name, at) => name !== to[at]) + 1;
  return depth > 0 && depth <= to.length ? [from.slice(0, depth).join('/'), to.slice(0, depth).join('/')] : undefined;
}

function leadsTo(start: string, goal: string): boolean {
  const reached = new Set([start]);
  for (const folder of reached) for (const next of imports.get(folder)?.keys() ?? []) reached.add(next);
  return reached.has(goal);
}

for (const file of globSync(['src/**/*.{ts,astro}', '!**/*.test.ts', '!src/tooling/**'])) {
  for (const [, specifier = ''] of readFileSync(file, 'utf8').matchAll(RELATIVE_IMPORT)) {
    const [from, to] = partingFolders(file, path.posix.join(file, '..', specifier)) ?? [];
    if (from && to) imports.set(from, (imports.get(from) ?? new Map()).set(to, `${file} imports ${specifier}`));
  }
}

for (const [from, targets] of imports) {
  for (const [to, example] of targets) {
    if (!leadsTo(to, from)) continue;
    console.error(`${from} and ${to} are in an import circle: ${example}`);
    process.exitCode = 1;
  }
}
