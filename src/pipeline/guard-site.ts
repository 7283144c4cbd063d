import { onExit } from 'signal-exit';
import { type Diagnostic, Refusal } from '../model/diagnostic.ts';
import { markSiteInvalid } from '../outputs/site/writing/invalid-site.ts';
import { INTERRUPTED } from '../outputs/site/writing/write-site.ts';
import { startRun } from './reports.ts';

/** Does work that ends by writing a site to `out`. If it is refused, aborted or stopped, the site there says so. */
export async function guardingSite<Result>(out: string, work: () => Promise<Result>): Promise<Result> {
  const mark = (diagnostics: Diagnostic[]) => markSiteInvalid(out, { run: startRun({}), diagnostics });
  const release = onExit(() => mark([INTERRUPTED]));
  try {
    return await work();
  } catch (error) {
    mark(error instanceof Refusal ? error.diagnostics : [INTERRUPTED]);
    throw error;
  } finally {
    release();
  }
}
