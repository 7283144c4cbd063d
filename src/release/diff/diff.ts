import { isUtf8 } from 'node:buffer';
import { type Diagnostic, warning } from '../../model/diagnostic.ts';
import type { Comparison } from '../../model/difference.ts';
import { withPresentHashes } from '../../model/older-reports.ts';
import { sumFaults } from '../pack/sums.ts';
import { headline } from '../../outputs/wording/wording.ts';
import { contradictionIn } from '../../verdict/consistency.ts';
import type { Release } from '../../verdict/compare/difference.ts';
import { releaseChanges } from '../../verdict/compare/releases.ts';
import { readSavedReport, refuseReport } from '../../proofs/saved-reports/saved-report.ts';
import { readInput, readPack, refusePack } from '../pack/archive.ts';
import { packedPath } from '../pack/named-files.ts';
import { packedData } from '../pack/packed-data.ts';

async function packedRelease(file: string, bytes: Buffer) {
  const members = await readPack(file, bytes);
  const { report, faults } = packedData(members);
  if (!report) throw refusePack(file, faults[0]?.message.replace(/\.$/, '') ?? '');
  function sourceOf(source: string): string | undefined {
    const content = members.get(packedPath(source));
    return content && isUtf8(content) && !content.includes(0) ? content.toString().replaceAll('\r\n', '\n') : undefined;
  }
  const flaw = sumFaults(members)[0]?.message ?? contradictionIn(report);
  const message = `${file} has changed since it was packed: ${flaw}`;
  return {
    report,
    sourceOf,
    diagnostics: flaw ? [warning('pack-altered', message, `Run \`upheld verify ${file}\`.`)] : [],
  };
}

async function readRelease(file: string): Promise<Release & { diagnostics: Diagnostic[] }> {
  const bytes = readInput(file);
  if (bytes.toString('latin1', 0, 2) === 'PK') return packedRelease(file, bytes);
  const report = readSavedReport(file);
  if (report.run.shard) {
    throw refuseReport(file, 'is a shard, which has no statuses.', 'Join the shards with `upheld merge`.');
  }
  const message = `${file} comes from a partial run. Only requirements in both reports are compared, and no decisions.`;
  const diagnostics = report.run.partial ? [warning('partial-report', message, 'Compare whole runs.')] : [];
  return { report, sourceOf: () => undefined, diagnostics };
}

const sideOf = (file: string, { report }: Release) => ({
  file,
  run: report.run,
  summary: report.summary,
  gate: report.gate.verdict,
  headline: headline(report).text,
});

/** Each is a report or a pack. */
export async function diffFiles(oldFile: string, newFile: string): Promise<Comparison> {
  const [before, now] = [await readRelease(oldFile), await readRelease(newFile)];
  return {
    old: sideOf(oldFile, before),
    new: sideOf(newFile, now),
    changes: releaseChanges({ ...before, report: withPresentHashes(before.report, now.report.requirements) }, now),
    diagnostics: [...before.diagnostics, ...now.diagnostics],
  };
}
