import { NEEDS } from '../../../model/check.ts';
import type { Secret } from '../../../model/secret.ts';
import type { Survey } from '../../../model/survey.ts';
import type { Finished, RunVariant } from '../../../model/worker-protocol.ts';
import { type FoundCheck, type Job, Lane, type Pool, unrun } from '../../runner/lane.ts';
import type { LoadReply } from '../../runner/worker-process.ts';

export type Surveyed = Finished & { survey: Survey };

/** A check, with what it takes to run it as its side would. */
export interface Runnable {
  check: FoundCheck;
  runner: SideRunner;
  /** The checks of its file that must run first, since it uses what they leave behind. */
  after?: FoundCheck[];
  /** The files that its side has in place of the working tree's. */
  view?: Pick<RunVariant, 'files' | 'swaps' | 'mirror'>;
}

const emptySurvey = (): Survey => ({
  demands: [],
  calls: [],
  files: {},
  values: {},
  sought: {},
  globs: [],
  namedFiles: [],
  subjects: [],
});

export const hasNeeds = ({ options }: FoundCheck): boolean => !!options.needs?.length;

/** Runs single checks of one side of a change, again and again. It starts a worker only when one is needed. */
export class SideRunner {
  /** All that its runs found to be secret. */
  readonly secrets = new Map<string, Secret>();
  private readonly pool: Omit<Pool, 'needs'>;
  private readonly lanes = new Map<string, Lane>();
  private readonly loads = new Map<string, { reply: LoadReply; checks: FoundCheck[] }>();

  constructor(pool: Omit<Pool, 'needs'>) {
    this.pool = pool;
  }

  async load({ file, target }: Job) {
    const key = JSON.stringify([file, target]);
    const known = this.loads.get(key);
    if (known) return known;
    const job = { file, ...(target !== undefined && { target }) };
    const reply = await this.laneFor([]).load(job);
    const loaded = { reply, checks: reply.type === 'loaded' ? reply.checks.map((one) => ({ ...one, ...job })) : [] };
    this.loads.set(key, loaded);
    return loaded;
  }

  /** Runs checks in order on a fresh load of their file, so that none meets what an earlier trial left behind. */
  async runInOrder(checks: FoundCheck[], variant: RunVariant): Promise<Finished[]> {
    const [first] = checks;
    const needs = NEEDS.filter((need) => first?.options.needs?.includes(need));
    const blocked = needs.map((need) => this.pool.sandbox.lacks(need)).find((why) => why !== undefined);
    if (blocked !== undefined) return checks.map(() => unrun({ blocked }));
    const lane = this.laneFor(needs);
    lane.forget();
    const runs: Finished[] = [];
    // A check with needs might start programs that make no sense after a failure.
    for await (const [, run] of lane.runEach(checks, { ...(needs.length === 0 && { goOn: true }), ...variant })) {
      for (const secret of run.secrets) this.secrets.set(secret.origin + secret.value, secret);
      runs.push(run);
    }
    return runs;
  }

  async close(): Promise<void> {
    await Promise.all([...this.lanes.values()].map((lane) => lane.close()));
  }

  private laneFor(needs: Pool['needs']): Lane {
    const lane = this.lanes.get(needs.join()) ?? new Lane({ ...this.pool, needs }, (start) => start());
    this.lanes.set(needs.join(), lane);
    return lane;
  }
}

export async function run({ check, runner, after = [], view }: Runnable, variant: RunVariant): Promise<Finished> {
  if (check.invalid) return unrun({ error: { message: check.invalid } });
  const files = { ...view?.files, ...variant.files };
  const swaps = { ...view?.swaps, ...variant.swaps };
  const runs = await runner.runInOrder([...after, check], { ...view, ...variant, files, swaps });
  return runs.at(-1) as Finished;
}

/** A run that ended its worker has no survey. */
export const withSurvey = (finished: Finished): Surveyed => ({ ...finished, survey: finished.survey ?? emptySurvey() });

export const survey = async (runnable: Runnable, variant: RunVariant = {}): Promise<Surveyed> =>
  withSurvey(await run(runnable, { ...variant, survey: 'whole' }));
