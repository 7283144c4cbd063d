import { expect } from 'vitest';
import { project } from './project.ts';

/** Accepts and commits `before` on main, then commits `after` on a branch. */
export async function pullRequest(before, after) {
  const made = project(before);
  const accepted = await made.upheld('accept', '--reason', 'Start');
  expect(accepted.exitCode, accepted.output).toBe(0);
  made.commit();
  made.git('checkout', '-qb', 'change');
  made.write(after);
  made.commit();

  /** The strict gate. `open` has the findings that nothing lifts. */
  async function gate() {
    const judged = await made.json('check', '--ci', '--frozen', '--base', 'main');
    return { ...judged, open: judged.report.gate.findings.filter(({ lifted }) => !lifted) };
  }
  return { ...made, gate };
}
