import path from 'node:path';
import { build, type BuildOptions } from '../../commands/build.ts';
import { siteFolder } from '../../commands/outputs/destinations.ts';
import { plain } from '../../outputs/wording/plain-text.ts';
import type { CliFlags } from './flags.ts';
import { print, runAndPrint } from './output.ts';

export async function run(flags: CliFlags & BuildOptions): Promise<number> {
  const { exitCode } = await runAndPrint(build, flags);
  const overview = path.relative('.', path.join(siteFolder(flags.root, flags.out), 'index.html'));
  if (!flags.json) print(process.stderr, plain(`Wrote the site: ${overview}`));
  return exitCode;
}
