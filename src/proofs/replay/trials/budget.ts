import type { Survey } from '../../../model/survey.ts';

/** Costs are about the milliseconds of a small machine. They are counted, not timed, so that every run tries the same. */
const FOR_ONE_PROOF = 2500;
const FOR_ALL_PROOFS = 30_000;
const LEAST_FOR_ONE_PROOF = 150;
const COST = { run: 4, file: 0.5, byte: 0.0003, assertion: 0.05, program: 20 };
/** A check can be slow in ways that no count shows. */
const MOST_MS = 3500;

function costOf({ files, demands }: Survey): number {
  const sizes = Object.values(files);
  const calls = (kind: string, only = (_: string) => true) =>
    demands.filter((one) => one.kind === kind && only(one.expected)).reduce((sum, { count }) => sum + count, 0);
  return (
    COST.run +
    sizes.length * COST.file +
    sizes.reduce((sum, size) => sum + size, 0) * COST.byte +
    calls('assertion') * COST.assertion +
    calls('program', (word) => word === '') * COST.program
  );
}

/** How many more runs the trials of one proof may take. */
export class Budget {
  isReached = false;
  private left: number;
  private readonly deadline = Date.now() + MOST_MS;

  constructor(proofs: number) {
    this.left = Math.max(LEAST_FOR_ONE_PROOF, Math.min(FOR_ONE_PROOF, FOR_ALL_PROOFS / proofs));
  }

  /** `duration` is how long such a run has taken. */
  allows(survey: Survey, duration: number): boolean {
    this.isReached ||= this.left <= 0 || Date.now() + duration > this.deadline;
    this.spend(survey);
    return !this.isReached;
  }

  spend(survey: Survey): void {
    this.left -= costOf(survey);
  }
}
