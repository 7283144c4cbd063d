import type { Report } from './model/report.ts';
import type { AcceptOptions, AcceptResult } from './commands/accept.ts';
import type { BuildOptions } from './commands/build.ts';
import type { CheckOptions } from './commands/check.ts';
import { command, type Hooks } from './commands/command.ts';
import type { ExplainOptions, Explanation } from './commands/explain.ts';
import type { Listing, ListOptions } from './commands/list.ts';

export type { AcceptOptions, AcceptResult, BuildOptions, CheckOptions, ExplainOptions, Explanation };
export type { Hooks, Listing, ListOptions, Report };

/** Lists the requirements, and runs no check. */
export const list = command<ListOptions, Listing>(() => import('./commands/list.ts'));

/** Runs the checks and gates. */
export const check = command<CheckOptions, Report>(() => import('./commands/check.ts'));

/** Checks, then writes the site. */
export const build = command<BuildOptions, Report>(() => import('./commands/build.ts'));

/** Writes the baseline. */
export const accept = command<AcceptOptions, AcceptResult>(() => import('./commands/accept.ts'));

/** Runs one requirement's checks, and says what would make it pass. */
export const explain = command<ExplainOptions, Explanation>(() => import('./commands/explain.ts'));
