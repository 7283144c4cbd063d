import type { BoundResult } from '../../model/check.ts';
import { CONFIG_FILE } from '../../model/config.ts';
import { type Diagnostic, warning } from '../../model/diagnostic.ts';
import { type Examine, isSignedConfig, type SignedConfig } from '../../model/sign-off-record.ts';
import { examineRecords, examiner, type Records } from './examine.ts';
import { type SignOffContext, signOffResults } from './sign-off-results.ts';
import { signedEntries } from './signed-config.ts';
import { baselinesOf, type Case } from '../../verdict/case/case.ts';
import type { BaseSnapshot, Snapshot } from '../../inputs/snapshot/snapshot.ts';
import { keysAtTip, readKeys } from './keys.ts';
import { recordNotices, ruleFaults } from './notices.ts';
import { doubtOf } from './standing.ts';

export interface JudgedSignOffs {
  records: Records;
  results: BoundResult[];
  /** Present where `signers` is in force. */
  signatures?: Case['signatures'];
  /** The signed waivers, exclusions and selections that can be taken for their authors' word. */
  signedConfigs: SignedConfig[];
  sides?: Case['signOffs'];
  diagnostics: Diagnostic[];
}

async function keysInForce({ root, checkout, config }: Snapshot, base: BaseSnapshot | undefined) {
  // A faulty file is refused in the change that brings it, though its keys are not yet used.
  const keys = config.signers === undefined ? undefined : readKeys(root, config.signers);
  if (!base) return { keys, diagnostics: [] };
  const trusted = base.config;
  if (trusted.signers === undefined) return { keys: undefined, diagnostics: [] };
  const atTip = await keysAtTip(checkout, base.ref, trusted.signers);
  if (config.signers === trusted.signers) return atTip;
  const message = `This change ${config.signers ? `sets \`signers\` to ${config.signers}` : 'drops `signers`'}. Until it is merged, ${trusted.signers} of the base decides.`;
  const notice = warning('sign-off-signers-changed', message, 'See that an approver meant it.', { file: CONFIG_FILE });
  return { ...atTip, diagnostics: [...atTip.diagnostics, notice] };
}

/** The sign-offs of the base, under its own rules. */
async function atBase({ config, requirements, baseline, signOffFiles }: BaseSnapshot, setting: SignOffContext) {
  // A rejection stood at the base whether or not its key has been withdrawn since.
  const records = await examineRecords(signOffFiles, examiner(undefined));
  const results = signOffResults(records, { ...setting, config, requirements, baselines: [baseline] });
  // A rule that is eased for a requirement that is new, or newly matched, is eased all the same.
  const unmet = signOffResults({ filed: [], malformed: [] }, { ...setting, config });
  return { results: [...results, ...unmet], filed: records.filed, signers: config.signers !== undefined };
}

/** Judges the sign-offs of a project that has been read. `examine` stands in for its own keys and files. */
export async function judgeSignOffs(
  project: Snapshot,
  base: BaseSnapshot | undefined,
  now: string,
  examine?: Examine,
): Promise<JudgedSignOffs> {
  const { root, config, requirements, baseline } = project;
  const trusted = base?.config ?? config;
  const { keys, diagnostics } = examine ? { keys: undefined, diagnostics: [] } : await keysInForce(project, base);
  const records = await examineRecords(project.signOffFiles, examine ?? examiner(keys, root));
  const signed = trusted.signers !== undefined;
  const authority = { approvers: trusted.approvers, project: signed ? trusted.project : config.project, signed };
  const setting = { config, requirements, baselines: baselinesOf({ baseline, base }), authority, now };
  const results = signOffResults(records, setting);

  const asked = new Set(results.flatMap((result) => result.requirements));
  const ruled = requirements
    .filter(({ id }) => asked.has(id))
    .flatMap(({ id, was }) => [id, ...was, ...(project.baseline?.get(id)?.was ?? [])]);
  // A folder of that name may be something else to a project that has no use for sign-offs.
  const noticed = signed || results.length > 0 ? records : { ...records, malformed: [] };
  const signedConfigs = records.filed.flatMap((one) =>
    isSignedConfig(one) && !doubtOf(one, authority) ? one.record : [],
  );
  const present = { results, filed: records.filed, signers: config.signers !== undefined };
  return {
    records,
    results,
    signedConfigs,
    ...(signed && { signatures: signedEntries(signedConfigs, config, requirements) }),
    sides: base && { before: await atBase(base, setting), now: present },
    diagnostics: [
      ...diagnostics,
      ...ruleFaults(config, trusted.approvers),
      ...recordNotices(noticed, results, new Set(ruled), now),
    ],
  };
}
