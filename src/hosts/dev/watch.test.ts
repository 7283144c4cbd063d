import { renameSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { project, temporaryFolder } from '../../tooling/testing/project.ts';
import { watchProject } from './watch.ts';

test('the last of several quick saves is always read', async () => {
  const { root, write, read } = project({ 'state.json': 'start' });
  let seen;
  const changed = () => void (seen = read('state.json'));
  onTestFinished(await watchProject(root, { changed, failed: (error) => (seen = error) }));
  for (const pause of [0, 20, 35, 45]) {
    write({ 'state.json': `first ${pause}` });
    await sleep(pause);
    write({ 'state.json': `last ${pause}` });
    await expect.poll(() => seen, { timeout: 10_000 }).toBe(`last ${pause}`);
    await sleep(150);
  }
});

test('a folder that takes the place of another is reported, and so are later edits in it', async () => {
  const { root, write, read } = project({ 'evidence/deep/state.json': 'old', 'new/deep/state.json': 'new' });
  let seen;
  const changed = (file) => void (file.startsWith('evidence') && (seen = read('evidence/deep/state.json')));
  onTestFinished(await watchProject(root, { changed, failed: (error) => (seen = error) }));
  renameSync(path.join(root, 'evidence'), path.join(temporaryFolder(), 'old'));
  renameSync(path.join(root, 'new'), path.join(root, 'evidence'));
  await expect.poll(() => seen, { timeout: 10_000 }).toBe('new');
  for (const text of ['edited', 'edited again']) {
    await sleep(300);
    write({ 'evidence/deep/state.json': text });
    await expect.poll(() => seen, { timeout: 10_000 }).toBe(text);
  }
});
