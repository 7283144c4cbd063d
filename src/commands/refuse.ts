import { existsSync } from 'node:fs';
import type { Diagnostic } from '../model/diagnostic.ts';
import type { Report } from '../model/report.ts';
import { refusedReport } from '../pipeline/report.ts';
import { destinationsOf } from './outputs/destinations.ts';
import { withdrawResults } from './outputs/outputs.ts';

/**
 * The report of a command that was refused. A mistyped one never started, so its earlier results are withdrawn here:
 * they would still say that the gate holds.
 */
export async function refuse(command: string, flags: object, diagnostics: Diagnostic[]): Promise<Report> {
  if (diagnostics.some(({ code }) => code === 'usage')) {
    const destinations = destinationsOf(command, flags);
    const files = destinations.files.filter(({ file }) => existsSync(file));
    await withdrawResults({ ...destinations, files }, diagnostics);
  }
  return refusedReport(diagnostics);
}
