import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { Report } from '../../model/report.ts';
import { measure, type Sample } from './measure.ts';
import { upheldProgram, type Workspace } from './workspace.ts';

export function lazy<T>(make: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= make());
}

/** An untimed first run fills the caches and writes the lock. Each timed one must then pass `size` requirements. */
export function warmCheck(make: () => Workspace, size: number, ...flags: string[]): () => Promise<Sample> {
  const prepared = lazy(async () => {
    const { surroundings } = make();
    await measure([upheldProgram, 'accept', ...flags], surroundings);
    await measure([upheldProgram, 'check', ...flags, '--reporter', 'json=.upheld/report.json'], surroundings);
    const { summary } = JSON.parse(readFileSync(path.join(surroundings.cwd, '.upheld/report.json'), 'utf8')) as Report;
    if (summary.pass !== size) throw new Error(`Only ${summary.pass} of ${size} requirements pass.`);
    return surroundings;
  });
  return async () => measure([upheldProgram, 'check', '--ci', ...flags], await prepared());
}
