import type { Outcome } from '../../../model/check.ts';
import { type Identity, keysOf } from '../../../model/worker-protocol.ts';
import type { FoundCheck, Job } from '../../runner/lane.ts';
import { outcomeOf } from '../../runner/outcome.ts';
import { hasNeeds, type Runnable, type SideRunner, survey, type Surveyed, withSurvey } from './side-runner.ts';

/** A check, with its run on the working tree and the least time that a run has taken. */
export interface Contestant extends Runnable {
  usual: Surveyed;
  fastestMs: number;
}

const behaviourOf = ({ observation, survey: { demands } }: Surveyed) =>
  JSON.stringify([outcomeOf(observation), demands]);

/** These run one after another on one load of their file, and so share its state. */
const sharesState = (check: FoundCheck) => !hasNeeds(check) && !check.options.concurrent && !check.invalid;

/** Finds the checks of one side, and runs them as their files would. */
export class FileOrder {
  private readonly runner: SideRunner;
  private readonly surveys = new Map<FoundCheck, Surveyed>();

  constructor(runner: SideRunner) {
    this.runner = runner;
  }

  async find(wanted: Identity & Pick<Job, 'file'>): Promise<FoundCheck | undefined> {
    const keys = keysOf(wanted);
    const { checks } = await this.runner.load(wanted);
    return checks.find((check) => keysOf(check).some((key) => keys.includes(key)));
  }

  /** Its run after the checks that come before it. Undefined for one that shares no state. */
  async inOrder(check: FoundCheck): Promise<Surveyed | undefined> {
    if (sharesState(check) && !this.surveys.has(check)) {
      const all = (await this.runner.load(check)).checks.filter(sharesState);
      const runs = await this.runner.runInOrder(all, { survey: 'whole' });
      for (const [index, run] of runs.entries()) this.surveys.set(all[index] as FoundCheck, withSurvey(run));
    }
    return this.surveys.get(check);
  }

  /**
   * A check runs alone, which is quicker, unless it behaves otherwise after its neighbours.
   * For one that has not changed, it is enough that it has its `known` outcome.
   */
  async contestant(check: FoundCheck, view?: Runnable['view'], known?: Outcome): Promise<Contestant> {
    const timed = async (runnable: Runnable) => {
      const usual = await survey(runnable);
      return { ...runnable, usual, fastestMs: usual.ms ?? Infinity };
    };
    const alone = await timed({ check, runner: this.runner, view });
    const all = (await this.runner.load(check)).checks;
    const after = sharesState(check) ? all.slice(0, all.indexOf(check)).filter(sharesState) : [];
    if (after.length === 0 || outcomeOf(alone.usual.observation) === known) return alone;
    const hasView = Object.keys({ ...view?.files, ...view?.swaps }).length > 0;
    const inOrder = hasView ? await survey({ ...alone, after }) : await this.inOrder(check);
    return inOrder && behaviourOf(inOrder) !== behaviourOf(alone.usual) ? timed({ ...alone, after }) : alone;
  }
}
