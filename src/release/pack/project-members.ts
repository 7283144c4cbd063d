import { statSync } from 'node:fs';
import path from 'node:path';
import { PIN_FILE } from '../../inputs/standards/pin.ts';
import { LOCK_FILE } from '../../model/baseline.ts';
import { CONFIG_FILE } from '../../model/config.ts';
import { diagnosticsOf } from '../../model/diagnostic.ts';
import type { Manifest, Members } from '../../model/pack.ts';
import { REDACTED } from '../../model/redaction.ts';
import { hasEntry, readProjectFile } from '../../platform/project-files.ts';
import { LIMITS } from '../../proofs/evidence/limits.ts';
import type { Evaluation } from '../../pipeline/evaluate.ts';
import { isPackable } from './archive.ts';
import { evidenceIn, packedPath, proofsIn } from './named-files.ts';
import type { SecretScan, Search } from './secret-scan.ts';

type Role = 'judged' | 'beside' | 'evidence';

/** The keys are not among them: a pack must not vouch for itself. */
function wantedFiles({ project, report }: Evaluation, withEvidence: boolean): Map<string, Role> {
  const { root, config, documents, signOffs } = project;
  const present = (files: string[]) => files.filter((file) => hasEntry(root, file));
  const sources = (kind: string) =>
    documents.filter((one) => one.kind === kind).flatMap(({ file, includes }) => [file, ...includes]);
  const records = [
    ...(signOffs?.records.filed ?? []),
    ...(config.signOffs.length > 0 ? (signOffs?.records.malformed ?? []) : []),
  ];
  const standards = Object.values(report.standards ?? {});
  const configs = Object.values(config.standards).flatMap((one) => (one.brought ? `${one.folder}/${CONFIG_FILE}` : []));
  const imports = report.checkFiles.some((one) => one.imports?.length);
  const evidence = withEvidence
    ? [...evidenceIn(report).map(({ file }) => file), ...present(imports ? ['package.json'] : [])]
    : [];
  const beside = [
    ...proofsIn(report).map(({ file }) => file),
    ...sources('docs'),
    ...present(documents.flatMap(({ assets }) => assets)),
    ...present(standards.flatMap(({ folder, licence }) => [`${folder}/${PIN_FILE}`, licence ?? []].flat())),
    ...present(Object.values(config.extensions ?? {}).flat()),
  ];
  const judged = [
    ...present([CONFIG_FILE, LOCK_FILE, ...configs, ...sources('spec')]),
    ...records.map(({ file }) => file),
  ];
  const inRole = (role: Role, files: string[]) => files.map((file) => [path.posix.normalize(file), role] as const);
  return new Map([...inRole('evidence', evidence), ...inRole('beside', beside), ...inRole('judged', judged)]);
}

/** The project's own part of a pack. */
export async function projectMembers(evaluation: Evaluation, withEvidence: boolean, scan: SecretScan) {
  const { root, documents } = evaluation.project;
  const members: Members = new Map();
  const executable = new Set<string>();
  const leftOut: Manifest['leftOut'] = [];

  const written = new Set(documents.flatMap(({ file, includes }) => [file, ...includes]).map(path.posix.normalize));
  const proofs = new Set(proofsIn(evaluation.report).map(({ file }) => file));
  const { standards, targets } = evaluation.report;
  // Only then, since a config is full of words that look like keys, and a pack without it cannot be judged again.
  const hasSecretParams = [standards, targets]
    .flatMap((all) => Object.values<{ params?: object }>(all ?? {}))
    .some(({ params = {} }) => JSON.stringify(params).includes(REDACTED));
  function searchOf(file: string, role: Role): Search {
    if (written.has(file)) return 'document';
    if (hasSecretParams && path.posix.basename(file) === CONFIG_FILE) return 'data';
    return role === 'evidence' || proofs.has(file) ? 'data' : 'record';
  }

  async function add(file: string, role: Role): Promise<string | undefined> {
    if (path.isAbsolute(file) || /^(\.\.|<scratch>|<text>)\//.test(file)) return 'it lies outside the project';
    if (!isPackable(file)) return 'its name cannot be packed';
    const stats = statSync(path.join(root, file), { throwIfNoEntry: false });
    if (stats?.isDirectory()) return 'it is a folder';
    let bytes: Buffer;
    try {
      bytes = readProjectFile(root, file, LIMITS.fileBytes);
    } catch (error) {
      return diagnosticsOf(error)[0]?.message.replace(file, 'it').replace(/\.$/, '');
    }
    const reason = await scan(file, bytes, searchOf(file, role));
    if (reason) return reason;
    members.set(packedPath(file), bytes);
    if ((stats?.mode ?? 0) & 0o100) executable.add(packedPath(file));
    return undefined;
  }

  for (const [file, role] of [...wantedFiles(evaluation, withEvidence)].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const reason = await add(file, role);
    if (reason) leftOut.push({ file: packedPath(file), reason, ...(role === 'judged' && { judged: true }) });
  }
  return { members, executable, leftOut };
}
