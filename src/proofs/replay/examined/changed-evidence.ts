import type { BoundResult } from '../../../model/check.ts';
import type { ChangedEvidence } from '../../../model/proof.ts';
import { filesReadBy } from '../runs/reach.ts';
import type { ProposedChange } from '../touched.ts';

/**
 * Each changed file that a passing check reads or imports, or that holds a passing test of a requirement.
 * `readInFull` has all the files that a check read, where its result left receipts out.
 */
export function changedEvidenceOf(
  change: ProposedChange,
  evidence: Set<string>,
  readInFull: Map<BoundResult, string[]>,
) {
  const found = new Map<string, { how: ChangedEvidence['how']; ids: Set<string> }>();
  function note(files: string[], how: ChangedEvidence['how'], requirements: string[]): void {
    for (const file of files.filter((one) => evidence.has(one))) {
      const entry = found.get(file) ?? { how, ids: new Set() };
      for (const id of requirements) entry.ids.add(id);
      found.set(file, entry);
    }
  }
  const tested = new Set<string>();
  for (const result of change.gathered.results.filter(({ outcome }) => outcome === 'pass')) {
    const { requirements, source, file, testFile } = result;
    if (source === 'junit') {
      note([testFile ?? []].flat(), 'tests', requirements);
      for (const id of requirements) tested.add(id);
    }
    if (source) continue;
    note(readInFull.get(result) ?? filesReadBy(result), 'reads', requirements);
    note(change.importsOf(file), 'imports', requirements);
  }
  for (const { requirement, file, role } of change.project.codeTags) {
    if (tested.has(requirement) && role === 'verifies') note([file], 'tests', [requirement]);
  }
  return [...found]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([file, { how, ids }]) => ({ file, how, requirements: [...ids] }));
}
