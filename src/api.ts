import type { Report } from './model/report.ts';
import type { AcceptOptions, AcceptResult } from './pipeline/commands/accept.ts';
import type { BuildOptions } from './pipeline/commands/build.ts';
import type { CheckOptions } from './pipeline/commands/check.ts';
import { command, type Hooks } from './pipeline/commands/command.ts';
import type { ExplainOptions, Explanation } from './pipeline/commands/explain.ts';
import type { Listing, ListOptions } from './pipeline/commands/list.ts';

export type { AcceptOptions, AcceptResult, BuildOptions, CheckOptions, ExplainOptions, Explanation };
export type { Hooks, Listing, ListOptions, Report };

/** Lists the requirements, and runs no check. */
export const list = command<ListOptions, Listing>(() => import('./pipeline/commands/list.ts'));

/** Runs the checks and gates. */
export const check = command<CheckOptions, Report>(() => import('./pipeline/commands/check.ts'));

/** Checks, then writes the site. */
export const build = command<BuildOptions, Report>(() => import('./pipeline/commands/build.ts'));

/** Writes the baseline. */
export const accept = command<AcceptOptions, AcceptResult>(() => import('./pipeline/commands/accept.ts'));

/** Runs one requirement's checks, and says what would make it pass. */
export const explain = command<ExplainOptions, Explanation>(() => import('./pipeline/commands/explain.ts'));
