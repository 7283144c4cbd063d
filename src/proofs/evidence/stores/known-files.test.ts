import { statSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { project } from '../../../tooling/testing/project.ts';
import { contentOf, derived, unshared } from './known-files.ts';

test('a file is kept only once it has settled, and any write shows, even with the old size and time', async () => {
  const file = path.join(project({ 'a.txt': 'good' }).root, 'a.txt');
  const read = () => contentOf(file, statSync(file));
  const write = (text) => {
    writeFileSync(file, text);
    utimesSync(file, 1, 1);
  };
  write('good');
  expect(read()).not.toBe(read());

  await sleep(2100);
  const kept = read();
  expect(read()).toBe(kept);
  unshared(kept).fill(0);
  expect(derived(read(), String)).toBe('good');

  write('evil');
  expect(derived(read(), String)).toBe('evil');
});
