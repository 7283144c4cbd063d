import type { Survey } from '../../../model/survey.ts';
import type { Contestant } from '../runs/file-order.ts';

/** Costs are about the milliseconds of a small machine. They are counted, not timed, so that every run tries the same. */
const FOR_ONE_PROOF = 2500;
const FOR_ALL_PROOFS = 30_000;
const LEAST_FOR_ONE_PROOF = 150;
const COST = { run: 4, file: 0.5, byte: 0.0003, assertion: 0.05, program: 20 };
/** Only a check that hangs on some evidence, or a machine that is overloaded, comes to this. */
const MOST_MS = 30_000;

function costOf({ files, demands }: Survey): number {
  const sizes = Object.values(files);
  const calls = (kind: string, only: (expected: string) => boolean = () => true) =>
    demands.filter((one) => one.kind === kind && only(one.expected)).reduce((sum, { count }) => sum + count, 0);
  return (
    COST.run +
    sizes.length * COST.file +
    sizes.reduce((sum, size) => sum + size, 0) * COST.byte +
    calls('assertion') * COST.assertion +
    calls('program', (word) => word === '') * COST.program
  );
}

/** A check can be slow in ways that no count shows. Its fastest run tells that, and hardly depends on the load. */
const priceOf = ({ usual, fastestMs }: Contestant) => Math.max(costOf(usual.survey), fastestMs);

/** How many more runs the trials of one proof may take. */
export class Budget {
  isReached = false;
  private left: number;
  private readonly deadline = Date.now() + MOST_MS;

  constructor(proofs: number) {
    this.left = Math.max(LEAST_FOR_ONE_PROOF, Math.min(FOR_ONE_PROOF, FOR_ALL_PROOFS / proofs));
  }

  /** Pays for a run, if that is possible. */
  allows(contestant: Contestant): boolean {
    this.spend(contestant);
    this.isReached ||= this.left < 0 || Date.now() > this.deadline;
    return !this.isReached;
  }

  spend(contestant: Contestant): void {
    this.left -= priceOf(contestant);
  }
}
