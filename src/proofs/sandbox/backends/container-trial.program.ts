// A container's trial start: says what it finds of the programs and paths named on stdin.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { attempt } from '../../../model/attempt.ts';

const { programs, shared, hidden } = (await json(process.stdin)) as Record<'programs' | 'shared' | 'hidden', string[]>;

const opens = (target: string) =>
  attempt(() => (statSync(target).isDirectory() ? readdirSync(target) : readFileSync(target)));

const folders = (process.env.PATH ?? '').split(':');
console.log(
  JSON.stringify({
    found: programs.flatMap((name) => folders.map((folder) => path.resolve(folder, name))).find(existsSync),
    unshared: shared.find((target) => !existsSync(target)),
    uncovered: hidden.some(opens),
  }),
);
