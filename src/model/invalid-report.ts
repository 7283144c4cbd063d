import type { Diagnostic } from './diagnostic.ts';
import { distinct } from './group-by.ts';
import type { Report, Run } from './report.ts';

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
  // Several stages may meet the same fault, such as a repository that git cannot read.
  diagnostics: distinct(diagnostics),
});
