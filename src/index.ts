export { check } from './worker/check.ts';
export type { CheckContext, CheckFunction } from './worker/context.ts';
export type { RunOptions, RunResult } from './worker/run-program.ts';
export type { CheckOptions } from './model/worker-protocol.ts';
export type { Report } from './model/report.ts';
export type { Evidence } from './evidence/evidence.ts';
export * from './evidence/helpers.ts';
