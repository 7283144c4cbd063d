import { version } from '../platform/installation.ts';
import type { Diagnostic } from '../model/diagnostic.ts';
import { invalidReport } from '../model/invalid-report.ts';
import type { Report, Run } from '../model/report.ts';
import type { RunOptions } from '../inputs/options.ts';

export const startRun = ({ filters = [], shard, target }: Pick<RunOptions, 'filters' | 'shard' | 'target'>): Run => ({
  upheld: version,
  commit: null,
  dirty: false,
  startedAt: new Date().toISOString(),
  ...(filters.length > 0 && { partial: true, filters }),
  ...(shard && { partial: true, shard }),
  ...(target !== undefined && { partial: true, target }),
});

export const refusedReport = (diagnostics: Diagnostic[]): Report => invalidReport(startRun({}), diagnostics);
