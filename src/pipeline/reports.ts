import { version } from '../files/installation.ts';
import type { Diagnostic } from '../model/diagnostic.ts';
import type { Report, Run } from '../model/report.ts';
import type { RunOptions } from './options.ts';

export const startRun = ({ filters = [], shard }: Pick<RunOptions, 'filters' | 'shard'>): Run => ({
  upheld: version,
  commit: null,
  dirty: false,
  startedAt: new Date().toISOString(),
  ...(filters.length > 0 && { partial: true, filters }),
  ...(shard && { partial: true, shard }),
});

/** It lists no requirement: a status next to a faulty spec could be taken for a verdict. */
export const invalidReport = (run: Run, diagnostics: Diagnostic[]): Report => ({
  version: 1,
  run,
  summary: { pass: 0, partial: 0, gap: 0 },
  gate: { verdict: 'invalid', exitCode: 2, findings: [] },
  requirements: [],
  removed: [],
  decisions: [],
  changes: [],
  checkFiles: [],
  diagnostics,
});
