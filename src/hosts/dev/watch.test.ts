import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { project } from '../../tooling/testing/project.ts';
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
