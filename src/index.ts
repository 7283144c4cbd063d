export { check } from './proofs/worker/check.ts';
export type { CheckContext, CheckFunction } from './proofs/worker/context.ts';
export type { Expect } from './proofs/worker/expect.ts';
export type { RunOptions, RunResult } from './proofs/worker/run-program.ts';
export type { CheckOptions } from './model/worker-protocol.ts';
export type { Report } from './model/report.ts';
export type { Evidence } from './proofs/evidence/evidence.ts';
export * from './proofs/evidence/helpers.ts';
