import type { Scan, ScanResult } from '../../readers.ts';
import { Lacking, Malformed } from '../malformed.ts';
import { isRecord, listOf, optionalText } from '../plain-data.ts';

// eslint-disable-next-line @typescript-eslint/no-explicit-any
type Part = Record<string, any>;

const LEVELS = ['error', 'warning', 'note', 'none'];

const parts = (value: unknown, name: string): Part[] => listOf(value, `is not valid SARIF: "${name}"`);

/** Finds a result's rule by its index, or else by its ID, in the tool or one of its extensions. */
function ruleFinder({ driver, extensions }: Part): (reference: Part) => Part | undefined {
  const packs = parts(extensions, 'extensions');
  const rules = [...packs, driver].flatMap((component) => parts(component.rules, 'rules'));
  const byId = new Map(rules.map((rule) => [rule.id, rule]));
  return ({ id, index, toolComponent: home }) => {
    const isHome = (one: Part) => (home.guid ? one.guid === home.guid : one.name === home.name);
    const indexed = (home ? (packs[home.index] ?? [...packs, driver].find(isHome)) : driver)?.rules?.[index];
    const isSame = indexed && (id === undefined || id === indexed.id || String(id).startsWith(`${indexed.id}/`));
    return isSame ? indexed : (byId.get(id) ?? byId.get(String(id).replace(/\/[^/]*$/, '')));
  };
}

/** A suppression that is under review or was rejected hides nothing. */
function isSuppressed(result: Part): boolean {
  const suppressions = parts(result.suppressions, 'suppressions');
  return (
    suppressions.length > 0 && suppressions.every(({ status, state }) => (status ?? state ?? 'accepted') === 'accepted')
  );
}

function pathOf(uri: unknown): string | undefined {
  try {
    return typeof uri === 'string' ? decodeURIComponent(uri) : undefined;
  } catch {
    return uri as string;
  }
}

function resultsOf(run: Part): ScanResult[] {
  const ruleOf = ruleFinder(run.tool);
  const overrides = parts(run.invocations, 'invocations').flatMap((one) =>
    parts(one.ruleConfigurationOverrides, 'ruleConfigurationOverrides'),
  );
  const levels = new Map(overrides.map((one) => [ruleOf(one.descriptor ?? {}), one.configuration?.level]));
  return parts(run.results, 'results').map((result) => {
    const reference = { id: result.ruleId, index: result.ruleIndex, ...result.rule };
    const rule = ruleOf(reference);
    const usual = (rule && levels.get(rule)) ?? rule?.defaultConfiguration?.level ?? 'warning';
    const level = result.level ?? ((result.kind ?? 'fail') === 'fail' ? usual : 'none');
    if (!LEVELS.includes(level)) throw new Malformed(`is not valid SARIF: a level is none of ${LEVELS.join(', ')}.`);
    const { artifactLocation: artifact, region } = result.locations?.[0]?.physicalLocation ?? {};
    return {
      tool: run.tool.driver.name,
      rule: String(reference.id ?? rule?.id ?? ''),
      level,
      message: optionalText(result.message?.text) ?? '',
      file: pathOf(artifact?.uri ?? run.artifacts?.[artifact?.index]?.location?.uri),
      line: typeof region?.startLine === 'number' ? region.startLine : undefined,
      suppressed: isSuppressed(result),
    };
  });
}

function runsOf(log: unknown): Part[] {
  if (!isRecord(log) || !('runs' in log || 'version' in log))
    throw new Malformed('is not a SARIF log: it has no "runs".', 1);
  const runs = parts(log.runs, 'runs');
  if (runs.every(({ tool }) => typeof tool?.driver?.name === 'string')) return runs;
  throw new Malformed('is not SARIF 2.1: a run does not name its tool.driver. Ask the tool for version 2.1.');
}

/** All that a log holds, whether or not its tools finished. */
export function findingsOf(log: unknown): Scan {
  const runs = runsOf(log);
  return {
    tools: runs.map(({ tool: { driver } }) => ({
      name: driver.name,
      version: optionalText(driver.semanticVersion ?? driver.version),
    })),
    results: runs.flatMap(resultsOf),
  };
}

/** To SARIF a notification of an error means a failed run, and some tools claim success whatever happens. */
const broke = (invocation: Part) =>
  ![undefined, true].includes(invocation.executionSuccessful) ||
  ['exitSignalName', 'exitSignalNumber', 'processStartFailureMessage'].some((name) => invocation[name]) ||
  ['toolExecutionNotifications', 'toolConfigurationNotifications'].some((name) =>
    parts(invocation[name], name).some(({ level }) => level === 'error'),
  );

export function scanOf(log: unknown): Scan {
  const runs = runsOf(log);
  if (runs.length === 0) throw new Lacking('a run of a scanner');
  // To SARIF an empty list of results is a clean scan, and no list is no scan.
  const unfinished = runs.find((run) => !run.results || parts(run.invocations, 'invocations').some(broke));
  if (unfinished) throw new Lacking(`a finished run of ${unfinished.tool.driver.name}`);
  if (runs.some((run) => run.externalPropertyFileReferences?.results)) {
    throw new Malformed('keeps results in other files, which are not read. Ask the tool for one file.');
  }
  return findingsOf(log);
}
