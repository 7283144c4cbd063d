import type { CheckFile, ProofFile } from '../../model/check.ts';
import { type Config, defaultsOf, type Target } from '../../model/config.ts';
import { markOf } from '../../model/lock-form.ts';
import { canonicalJson } from '../../model/sign-off-record.ts';
import { sha256 } from '../../platform/project-files.ts';
import { readProofFile } from '../runner/proof-files.ts';

const reportSettingOf = ({ report, project, standard, maxAgeDays }: Target) => ({
  report,
  project,
  standard,
  maxAgeDays,
});

/** A digest of each setting that says where results come from, and that no list of files in a report shows. */
export function sourcesOf({ tests, targets, params }: Config): string[] {
  const settings = [
    ...tests.map((entry) => [entry]),
    // A default may be a secret, and a longer digest would confirm a guess at it.
    ...(params ? [markOf(canonicalJson(defaultsOf(params)))] : []),
    ...Object.entries(targets).flatMap(([name, target]) => [
      [name, target.report === undefined ? (target.checks ?? []) : reportSettingOf(target)],
      ...(target.tests ?? []).map((entry) => [name, entry]),
    ]),
  ];
  return settings.map((setting) =>
    sha256(JSON.stringify(setting, (key, value) => (key === 'line' ? undefined : value))).slice(0, 12),
  );
}

/** What checks import that is evidence, and so has neither a receipt nor a place among the proof files. */
export function importedEvidence(root: string, checkFiles: CheckFile[], proofFiles: ProofFile[]): ProofFile[] {
  const hashed = new Set([...checkFiles, ...proofFiles].map(({ file }) => file));
  return [...new Set(checkFiles.flatMap(({ imports = [] }) => imports))]
    .filter((file) => !hashed.has(file))
    .flatMap((file) => {
      const content = readProofFile(root, file);
      return content === undefined ? [] : { file, sha256: sha256(content) };
    });
}
