import type { CallTrace } from '../evidence/unresolved/unresolved-values.ts';

/** How an assertion was made. */
export interface Asserted {
  /** Such as `not.toBe`. */
  matcher: string;
  args: unknown[];
  statement: Statement | undefined;
}

/** The source of one assertion, from `expect` to its matcher. It tells what was accessed for that assertion alone. */
export class Statement {
  private readonly start: NodeJS.CallSite | undefined;
  private readonly end: NodeJS.CallSite | undefined;

  constructor([start]: CallTrace, ends: CallTrace) {
    this.start = start;
    this.end = ends.find((site) => site.getFileName() === start?.getFileName());
  }

  includes(trace: CallTrace): boolean {
    const { start, end } = this;
    if (!start || !end) return false;
    const isBetween = (position: number) => position >= start.getPosition() && position <= end.getPosition();
    return trace.some((site) => site.getFileName() === start.getFileName() && isBetween(site.getPosition()));
  }
}
