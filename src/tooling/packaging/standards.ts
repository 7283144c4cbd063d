import { cp, mkdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { globSync } from 'tinyglobby';

/** Ships the built-in standards as they are written, without the samples on which they are tested. */
export async function copyStandards(): Promise<void> {
  await rm('lib/standards', { recursive: true, force: true });
  for (const file of globSync('*/{upheld.yaml,spec/**,checks/**}', { cwd: 'src/standards' })) {
    await mkdir(path.dirname(`lib/standards/${file}`), { recursive: true });
    await cp(`src/standards/${file}`, `lib/standards/${file}`);
  }
}
