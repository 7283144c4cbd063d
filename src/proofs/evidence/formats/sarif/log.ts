import type { Scan } from '../../readers.ts';
import { Lacking, Malformed } from '../malformed.ts';
import { isRecord, optionalText } from '../../plain-data.ts';
import { descriptorsOf } from './descriptors.ts';
import { type SarifObject, parts } from './parts.ts';
import { resultsOf } from './results.ts';

function runsOf(log: unknown): SarifObject[] {
  if (!isRecord(log) || !('runs' in log || 'version' in log))
    throw new Malformed('is not a SARIF log: it has no "runs".', 1);
  const runs = parts(log.runs, 'runs');
  if (runs.every(({ tool }) => typeof tool?.driver?.name === 'string')) return runs;
  throw new Malformed('is not SARIF 2.1: a run does not name its tool.driver. Ask the tool for version 2.1.');
}

/** All that a log holds, whether or not its tools finished. */
export function findingsOf(log: unknown, root: string): Scan {
  const runs = runsOf(log);
  return {
    tools: runs.map(({ tool: { driver } }) => ({
      name: driver.name,
      version: optionalText(driver.semanticVersion ?? driver.version),
    })),
    results: runs.flatMap((run) => resultsOf(run, root)),
  };
}

/** To SARIF a notification of an error means a failed run, and some tools claim success whatever happens. */
function broke(run: SarifObject): boolean {
  const { usualLevel } = descriptorsOf(run.tool, 'notifications');
  return parts(run.invocations, 'invocations').some(
    (invocation) =>
      ![undefined, true].includes(invocation.executionSuccessful) ||
      ['exitSignalName', 'exitSignalNumber', 'processStartFailureMessage'].some((name) => invocation[name]) ||
      ['toolExecutionNotifications', 'toolConfigurationNotifications']
        .flatMap((name) => parts(invocation[name], name))
        .some(({ level, descriptor }) => (level ?? usualLevel(descriptor ?? {}, invocation)) === 'error'),
  );
}

export function scanOf(log: unknown, root: string): Scan {
  const runs = runsOf(log);
  if (runs.length === 0) throw new Lacking('a run of a scanner');
  // To SARIF an empty list of results is a clean scan, and no list is no scan.
  const unfinished = runs.find((run) => !run.results || broke(run));
  if (unfinished) throw new Lacking(`a finished run of ${unfinished.tool.driver.name}`);
  if (runs.some((run) => run.externalPropertyFileReferences?.results)) {
    throw new Malformed('keeps results in other files, which are not read. Ask the tool for one file.');
  }
  return findingsOf(log, root);
}
