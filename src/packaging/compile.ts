import { execFile } from 'node:child_process';
import { chmod, mkdir, cp, rm } from 'node:fs/promises';
import path from 'node:path';
import { promisify } from 'node:util';
import { globSync } from 'tinyglobby';
import { writeLicences } from './licences.ts';
import { bundleRuntime } from './runtime.ts';
import { compileSite } from './site.ts';

const emitModules = () =>
  promisify(execFile)(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'src/packaging']);

async function copySchemas(): Promise<void> {
  await mkdir('lib/schemas', { recursive: true });
  for (const schema of globSync('src/**/*.schema.json')) await cp(schema, `lib/schemas/${path.basename(schema)}`);
}

await rm('lib', { recursive: true, force: true });
const bundled: string[] = [];
await Promise.all([emitModules(), bundleRuntime(bundled), copySchemas(), compileSite(bundled)]);
writeLicences(bundled);
for (const program of globSync('lib/cli/main.js')) await chmod(program, 0o755);
