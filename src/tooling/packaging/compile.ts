// `npm ci` compiles, and so does each script that needs lib/. Only the first of them has work to do.
import { digestOfSources, isUpToDate, recordCompiled } from './up-to-date.ts';

const sources = digestOfSources();
if (!isUpToDate(sources)) {
  const { writeLib } = await import('./write-lib.ts');
  await writeLib();
  recordCompiled(sources);
}
