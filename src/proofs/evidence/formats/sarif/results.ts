import { cameFrom } from '../../places/origin.ts';
import type { ScanResult } from '../../readers.ts';
import { descriptorsOf } from './descriptors.ts';
import { oneOf, type SarifObject, parts } from './parts.ts';
import { projectPaths } from './paths.ts';

const LEVELS = ['error', 'warning', 'note', 'none'] as const;
const KINDS = ['fail', 'open', 'review', 'pass', 'notApplicable', 'informational'] as const;
const BASELINE_STATES = ['new', 'unchanged', 'updated'] as const;

/** A suppression that is under review or was rejected hides nothing. */
function isSuppressed(result: SarifObject): boolean {
  const suppressions = parts(result.suppressions, 'suppressions');
  return (
    suppressions.length > 0 && suppressions.every(({ status, state }) => (status ?? state ?? 'accepted') === 'accepted')
  );
}

const placeOf = (result: SarifObject): SarifObject => result.locations?.[0]?.physicalLocation ?? {};

export function resultsOf(run: SarifObject, root: string): ScanResult[] {
  const rules = descriptorsOf(run.tool, 'rules');
  const invocations = parts(run.invocations, 'invocations');
  // An absent result is one that an earlier scan had, and this one has not.
  const results = parts(run.results, 'results').filter(({ baselineState }) => baselineState !== 'absent');
  const locations = results.map((result) => placeOf(result).artifactLocation ?? result.analysisTarget);
  const files = projectPaths(run, locations, root);

  return results.map((result, at) => {
    const reference = { id: result.ruleId, index: result.ruleIndex, ...result.rule };
    const rule = rules.find(reference);
    const kind = oneOf(KINDS, result.kind ?? 'fail', 'a kind');
    const invocation = invocations[result.provenance?.invocationIndex ?? (invocations.length === 1 ? 0 : -1)];
    const level = result.level ?? (kind === 'fail' ? rules.usualLevel(reference, invocation) : 'none');
    const line = placeOf(result).region?.startLine;
    const state = result.baselineState;
    const found: ScanResult = {
      tool: run.tool.driver.name,
      rule: String(reference.id ?? rule?.id ?? ''),
      kind,
      level: oneOf(LEVELS, level, 'a level'),
      message: rules.textOf(result.message, rule),
      file: files[at],
      line: typeof line === 'number' ? line : undefined,
      suppressed: isSuppressed(result),
      baselineState: state ? oneOf(BASELINE_STATES, state, 'a baselineState') : undefined,
    };
    return cameFrom(found, [result]);
  });
}
