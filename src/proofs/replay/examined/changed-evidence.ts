import type { BoundResult, CheckFile } from '../../../model/check.ts';
import type { ChangedEvidence } from '../../../model/proof.ts';
import type { CodeTag } from '../../../model/requirement.ts';
import { onDisk } from '../runs/reach.ts';

interface Sources {
  results: BoundResult[];
  checkFiles: CheckFile[];
  codeTags: CodeTag[];
  /** For a result that left receipts out: all the files that it read. */
  readInFull: Map<BoundResult, string[]>;
  isEvidence(file: string): boolean;
}

/** Each changed file that a passing check reads or imports, or that holds a passing test of a requirement. */
export function changedEvidenceOf({
  results,
  checkFiles,
  codeTags,
  readInFull,
  isEvidence,
}: Sources): ChangedEvidence[] {
  const found = new Map<string, { how: ChangedEvidence['how']; ids: Set<string> }>();
  function note(files: string[], how: ChangedEvidence['how'], requirements: string[]): void {
    for (const file of files.filter(isEvidence)) {
      const entry = found.get(file) ?? { how, ids: new Set() };
      for (const id of requirements) entry.ids.add(id);
      found.set(file, entry);
    }
  }
  const imports = new Map(checkFiles.map((one) => [one.file, one.imports ?? []]));
  const tested = new Set<string>();
  for (const result of results.filter(({ outcome }) => outcome === 'pass')) {
    const { requirements, source, file, receipts, testFile } = result;
    if (source === 'junit') {
      note([testFile ?? []].flat(), 'tests', requirements);
      for (const id of requirements) tested.add(id);
    }
    if (source) continue;
    const read = readInFull.get(result) ?? receipts.flatMap((one) => (one.kind === 'read' ? onDisk(one.path) : []));
    note(read, 'reads', requirements);
    note(imports.get(file) ?? [], 'imports', requirements);
  }
  for (const { requirement, file, role } of codeTags) {
    if (tested.has(requirement) && role === 'verifies') note([file], 'tests', [requirement]);
  }
  return [...found]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([file, { how, ids }]) => ({ file, how, requirements: [...ids] }));
}
