import { execFile } from 'node:child_process';
import { chmod, mkdir, cp, rm } from 'node:fs/promises';
import path from 'node:path';
import { promisify } from 'node:util';
import { globSync } from 'tinyglobby';
import { bundleHost } from './host.ts';
import { writeLicences } from './licences.ts';
import { writeReportSchema } from './report-schema.ts';
import { bundleRuntime } from './runtime.ts';
import { compileSite } from './site.ts';
import { copyStandards } from './standards.ts';

/** In a process of its own, so that it has a core while the rest is bundled. */
const emitTypes = () => promisify(execFile)(process.execPath, ['src/tooling/packaging/emit-types.ts']);

async function copySchemas(): Promise<void> {
  await mkdir('lib/schemas', { recursive: true });
  for (const schema of globSync('src/**/*.schema.json')) await cp(schema, `lib/schemas/${path.basename(schema)}`);
}

export async function writeLib(): Promise<void> {
  await rm('lib', { recursive: true, force: true });
  const bundled: string[] = [];
  await Promise.all([
    emitTypes(),
    bundleHost(bundled),
    bundleRuntime(bundled),
    copySchemas(),
    copyStandards(),
    cp('src/hosts/integration/components', 'lib/astro', { recursive: true }),
    compileSite(bundled).then(writeReportSchema),
  ]);
  writeLicences(bundled);
  for (const program of globSync('lib/cli/main.js')) await chmod(program, 0o755);
}
