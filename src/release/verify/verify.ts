import { isOlder } from '../../model/older-reports.ts';
import { PACKED, type PackFault, type Verification } from '../../model/pack.ts';
import { sumFaults } from '../pack/sums.ts';
import { headline, onTargets } from '../../outputs/wording/wording.ts';
import { version } from '../../platform/installation.ts';
import type { Scope } from '../../platform/scope.ts';
import { INSTALL_OPENSSH } from '../../proofs/sign-offs/ssh-keygen.ts';
import { contradictionIn } from '../../verdict/consistency.ts';
import type { RunOptions } from '../../inputs/options.ts';
import type { Snapshot } from '../../inputs/snapshot/snapshot.ts';
import { isProblem } from '../../model/diagnostic.ts';
import { someOf } from '../../model/some-of.ts';
import { executablesIn, readInput, readPack } from '../pack/archive.ts';
import { derivedFileFaults, namedFileFaults } from '../pack/derived-files.ts';
import { asReported } from './as-reported.ts';
import { hasSameSpecs, judgeAgain, judgementFaults } from './judge-again.ts';
import { packedData } from '../pack/packed-data.ts';
import { packSignatures } from '../pack/signatures.ts';
import { type OpenPack, readUnpacked, unpackProject } from './unpacked-project.ts';

export interface VerifyFlags extends Pick<RunOptions, 'sandbox' | 'onProgress'> {
  signers?: string;
  integrityOnly?: boolean;
  rerun?: boolean;
}

async function statusFindings({ report, manifest }: OpenPack, now: Snapshot, options: RunOptions) {
  const isOld = isOlder(report, version);
  const again = await judgeAgain(isOld ? asReported(now, report) : now, report, options);
  const isInvalid = again.gate.verdict === 'invalid';
  const flaw = contradictionIn(report);
  const faults: PackFault[] = flaw
    ? [{ kind: 'status', message: `${PACKED.report} contradicts itself: ${flaw}.` }]
    : [];
  const lacking = manifest.leftOut.filter(({ judged }) => judged).map(({ file }) => file);
  const hasExtensions = Object.values(now.asWritten.config.extensions ?? {}).flat().length > 0;
  const needsPlugins = hasExtensions && (isInvalid || !hasSameSpecs(now, report));
  const fault = isOld && isInvalid && again.diagnostics.find(isProblem);
  const obstacle =
    (lacking.length > 0 && `the pack lacks ${someOf(lacking)}`) ||
    (needsPlugins && "they cannot be read without the project's `extensions`") ||
    (fault && `Upheld ${version} refuses the project. ${fault.message.replace(/\.$/, '')}`);
  if (obstacle) {
    return { faults, unchecked: [`The results were not judged again under the packed specs: ${obstacle}.`] };
  }
  faults.push(...judgementFaults(report, again));
  const notice =
    isOld && !hasSameSpecs(now, report)
      ? `Upheld ${version} reads the packed specs differently from the release that made the report. The statuses were checked against the report's own texts.`
      : undefined;
  return { faults, unchecked: [], notice };
}

function concluded(found: Omit<Verification, 'verdict' | 'exitCode'>, isUntold: boolean): Verification {
  const subjectOf = ({ kind, file, message }: PackFault) => (kind === 'status' || !file ? message : kind + file);
  const faults = [...new Map(found.faults.toReversed().map((one) => [subjectOf(one), one])).values()].reverse();
  if (faults.length > 0) return { verdict: 'fails', exitCode: 1, ...found, faults };
  return isUntold ? { verdict: 'cannot-tell', exitCode: 3, ...found } : { verdict: 'verified', exitCode: 0, ...found };
}

/** Looks at a pack as a stranger's file. Only `rerun` runs any of its code, and only where nothing is amiss. */
export async function verifyPack(
  file: string,
  { signers, integrityOnly, rerun, ...flags }: VerifyFlags,
  scope: Scope,
): Promise<Verification> {
  const keys = signers === undefined ? undefined : readInput(signers).toString();
  const bytes = readInput(file);
  const members = await readPack(file, bytes);
  const { report, manifest, faults: unreadable } = packedData(members);
  const { signatures, faults: forged, untried } = await packSignatures(members, manifest, keys);
  const faults = [...sumFaults(members), ...unreadable, ...forged];
  const isUntold = untried.length > 0;
  const untold = `ssh-keygen is absent or too old to verify ${someOf(untried)}. ${INSTALL_OPENSSH}`;
  const unchecked = isUntold ? [untold] : [];
  const found = { faults, signatures, unchecked, files: members.size };
  if (!report || !manifest) return concluded(found, isUntold);

  const pack = { members, report, manifest };
  faults.push(...namedFileFaults(members, report, manifest));
  if (report.run.upheld === version) faults.push(...(await derivedFileFaults(members, report, manifest)));
  else
    unchecked.push(
      `The dossier, workbook and site were not compared with the report: Upheld ${report.run.upheld} wrote them.`,
    );
  const isTrusted = () => faults.length === 0 && !isUntold;
  const root = unpackProject(members, await executablesIn(bytes), scope);
  const { now, options } = await readUnpacked(pack, { ...flags, root, scope }, !!rerun && isTrusted());
  const statuses = await statusFindings(pack, now, options);
  faults.push(...statuses.faults);
  unchecked.push(...statuses.unchecked);
  if (statuses.notice) unchecked.push(statuses.notice);

  if (rerun && !isTrusted()) unchecked.push('No check was run again, since the pack is not shown to be intact.');
  const again = rerun && isTrusted() ? await (await import('./rerun.ts')).rerunChecks(now, pack, options) : undefined;
  if (again?.sandbox === 'node')
    unchecked.push('The checks ran in the node sandbox, which stops accidents but not hostile code.');
  for (const { id, check, target, message } of again?.checks.filter(({ result }) => result === 'differs') ?? []) {
    faults.push({ kind: 'rerun', id, message: `${id}: "${check}"${onTargets(target)} differs: ${message}.` });
  }
  const [{ text, tone }, gate] = [headline(report), report.gate.verdict];
  if (!integrityOnly && gate !== 'holds') faults.push({ kind: 'gate', message: text });
  const waived = gate === 'holds' && tone !== 'good';
  const stated = { run: report.run, summary: report.summary, gate, headline: text, waived };
  // Anyone can claim that a file was left out, so only a signature stands in for judging again.
  const isVouchedFor = keys !== undefined && !isUntold;
  if (members.has(PACKED.pdf) && !isVouchedFor)
    unchecked.push(`${PACKED.pdf} cannot be compared with the report. Read ${PACKED.dossier}, or give --signers.`);
  return concluded(
    { ...found, stated, ...(again && { rerun: again.checks }) },
    isUntold ||
      (statuses.unchecked.length > 0 && !isVouchedFor) ||
      !!again?.checks.some(({ result }) => result === 'not-run'),
  );
}
