import type { Report, Status } from '../../../model/report.ts';
import { sha256 } from '../../../platform/project-files.ts';
import { plainJson } from '../../wording/plain-text.ts';
import type { ReporterOptions } from '../reporter.ts';

function resultOf({ gate, run, requirements }: Report): string {
  if (gate.verdict === 'invalid' || gate.exitCode !== 0) return 'FAILED';
  // A shard's gaps are only checks that it left to the others.
  if (requirements.some(({ status, failing }) => (run.shard ? failing : status === 'gap'))) return 'FAILED';
  const isWhole = gate.verdict === 'holds' && !run.partial && !run.dirty && requirements.length > 0;
  const isWaived = gate.findings.some(({ lifted }) => lifted?.by === 'waiver');
  return isWhole && !isWaived && requirements.every(({ status }) => status === 'pass') ? 'PASSED' : 'WARNED';
}

/** An unsigned Statement about the commit. Outside git it is about the JSON report, since it must have a subject. */
export function renderInToto(report: Report, { repositoryPrefix, siteUrl }: ReporterOptions): string {
  const { run, requirements, checkFiles, proofFiles = [] } = report;
  // A requirement may have checks in other shards, so none is known to pass.
  const idsWith = (wanted: Status) =>
    run.shard ? [] : requirements.filter(({ status }) => status === wanted).map(({ id }) => id);
  const subject = run.commit
    ? { digest: { gitCommit: run.commit }, ...(repositoryPrefix && { name: repositoryPrefix }) }
    : { name: 'report.json', digest: { sha256: sha256(plainJson(report)) } };
  return plainJson({
    _type: 'https://in-toto.io/Statement/v1',
    subject: [{ ...subject, ...(run.dirty && { annotations: { uncommittedChanges: true } }) }],
    predicateType: 'https://in-toto.io/attestation/test-result/v0.1',
    predicate: {
      result: resultOf(report),
      configuration: [...checkFiles, ...proofFiles].map(({ file, sha256: digest }) => ({
        name: repositoryPrefix + file,
        digest: { sha256: digest },
      })),
      ...(siteUrl && { url: siteUrl }),
      passedTests: idsWith('pass'),
      warnedTests: idsWith('partial'),
      failedTests: run.shard ? requirements.filter(({ failing }) => failing).map(({ id }) => id) : idsWith('gap'),
    },
  });
}
