import { startLiveSite } from '../dev/live-site.ts';
import { serveOnLoopback } from '../dev/server.ts';
import type { CliFlags } from './flags.ts';
import { printResult } from './output.ts';

interface DevFlags extends CliFlags {
  port: number;
  search: boolean;
}

/** Returns once the site is up; the server keeps the process alive. */
export async function run({ port, search, ...flags }: DevFlags): Promise<number> {
  const url = await serveOnLoopback(port, () => startLiveSite(flags, { search }));
  printResult(flags, { url }, () => `Serving ${url} (Ctrl+C stops it)`);
  return 0;
}
