import { mkdtempSync, rmSync } from 'node:fs';
import path from 'node:path';
import type { Page } from 'playwright-core';
import { createEvidence, type Evidence } from '../evidence/evidence.ts';
import { createEach, type Each } from './each.ts';
import { createExpect, type Expect } from './expect.ts';
import type { RunOptions, RunResult } from './run-program.ts';
import type { Session } from './session.ts';

export interface CheckContext {
  /** Jest's matchers. The second argument labels the assertion in reports. */
  expect: Expect;
  evidence: Evidence;
  /** Examines every item, even after one fails. Reports say "14 of 16 containers", and name the other two. */
  each: Each;
  /** Runs a program, with no shell. Needs `exec`. */
  run(command: string, args?: string[], options?: RunOptions): Promise<RunResult>;
  /** A Playwright page on a folder of the project or of `scratch`. Needs `browser`. */
  page(folder: string): Promise<Page>;
  /** Records something that is still unproven, and goes on. */
  missing(what: string): void;
  /** Stops the check, since the environment denied something. */
  blocked(resource: string): never;
  /** Adds to the count that reports show as "7 of 10". */
  present(found: number, of: number): void;
  /** Records a fact, such as the version under test. It proves nothing. */
  note(label: string, value: unknown): void;
  /** The target that this run is for. Undefined in a file that no target names. */
  target: { name: string; params: Record<string, unknown> } | undefined;
  /** The parameters that the config beside this check declares, with the values that the project gives them. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- their schemas say what they are
  params: Record<string, any>;
  /** An empty folder that this check may write to. */
  readonly scratch: string;
  /** The commit under test; null outside git. */
  commit: string | null;
}

export type CheckFunction = (context: CheckContext) => unknown;

export function createContext(
  session: Session,
  target: CheckContext['target'],
  params: CheckContext['params'],
): CheckContext {
  let scratch: string | undefined;
  session.search([params, target?.params]);
  return {
    expect: createExpect(session),
    evidence: createEvidence(session),
    each: createEach(session),
    run: (command, args = [], options = {}) =>
      session.track(
        `run("${command}")`,
        import('./run-program.ts').then(({ runProgram }) => runProgram(session, command, args, options)),
      ),
    page: (folder) =>
      session.track(
        `page("${folder}")`,
        import('./open-page.ts').then(({ openPage }) => openPage(session, folder)),
      ),
    missing(what, how?: { stale?: true }) {
      session.missing(what);
      if (how?.stale === true) session.subjects.markStale();
    },
    blocked: (resource) => session.stopBlocked(resource),
    present: (found, of) => session.present(found, of),
    note: (label, value) => session.note(label, value),
    target,
    params,
    get scratch() {
      if (scratch === undefined) {
        const folder = (scratch = mkdtempSync(path.join(session.view.scratch, 'check-')));
        session.cleanups.unshift(() => rmSync(folder, { recursive: true, force: true }));
      }
      return scratch;
    },
    commit: session.commit,
  };
}
