// Whether another project proved a standard as it stands today.
import path from 'node:path';
import { proofDigest } from '../../inputs/standards/proof-digest.ts';
import { defaultsOf } from '../../model/config.ts';
import { remembering } from '../../model/remembering.ts';
import type { Report, StandardOrigin } from '../../model/report.ts';
import { sameParams } from '../../model/shown-params.ts';
import { someOf } from '../../model/some-of.ts';
import { findFiles, sha256 } from '../../platform/project-files.ts';
import type { Project } from '../project.ts';
import { readProofFile } from '../runner/proof-files.ts';

const MOST_PARAMS = 5;

/** A standard as this project has it. `digest` is absent where it has no checks. */
export type PresentStandard = Pick<StandardOrigin, 'folder' | 'version' | 'params' | 'digest'>;

/** The project's own spec is a standard to those that follow it. */
const ownStandard = remembering(({ root, config }: Project): PresentStandard => {
  const folders = Object.values(config.standards).map(({ folder }) => `${folder}/`);
  const proofs = config.proofs.filter((pattern) => !folders.some((folder) => pattern.startsWith(folder)));
  const hasChecks = findFiles(root, config.checks).length > 0;
  return {
    folder: '.',
    params: defaultsOf(config.params),
    ...(hasChecks && { digest: proofDigest(root, { checks: config.checks, proofs }) }),
  };
});

export const presentStandard = (project: Project, name = ''): PresentStandard =>
  project.standards?.[name] ?? ownStandard(project);

/** The standard's files that the report ran, and that read otherwise today. */
function changedFiles({ checkFiles, proofFiles = [] }: Report, theirs: StandardOrigin, home: string): string[] {
  return [...checkFiles, ...proofFiles].flatMap(({ file, sha256: ranAs }) => {
    if (!file.startsWith(`${theirs.folder}/`)) return [];
    const name = file.slice(theirs.folder.length + 1);
    const content = readProofFile(home, name);
    return content !== undefined && sha256(content) === ranAs ? [] : name;
  });
}

function checkDifference(report: Report, theirs: StandardOrigin | undefined, ours: PresentStandard, root: string) {
  if (ours.digest === undefined || ours.digest === theirs?.digest) return [];
  if (theirs?.digest === undefined) {
    return "Its report does not show that it used the standard's checks. It has its own, or an older Upheld wrote it.";
  }
  const files = changedFiles(report, theirs, path.join(root, ours.folder));
  const isOtherVersion = theirs.version !== undefined && theirs.version !== ours.version;
  const details = [
    isOtherVersion && `version ${theirs.version}${ours.version === undefined ? '' : `, not ${ours.version}`}`,
    files.length > 0 && `${someOf(files)} ${files.length === 1 ? 'differs' : 'differ'}`,
  ].filter(Boolean);
  return `Its checks differ from the standard's current ones${details.length > 0 ? ` (${details.join('; ')})` : ''}.`;
}

function paramDifference(theirs: StandardOrigin | undefined, { params: present = {} }: PresentStandard, show: Show) {
  const used = theirs?.params;
  const differing = Object.keys(present).filter(
    (name) => used && Object.hasOwn(used, name) && !sameParams(used[name], present[name]),
  );
  // Beside its name, a value that is a secret is known as one.
  const setting = (name: string, value: unknown) => show(`${name}: ${JSON.stringify(value)}`);
  const parts = differing.map((name) => `${setting(name, used?.[name])} in place of ${setting(name, present[name])}`);
  return parts.length > 0 ? `Its params differ from the standard's (${someOf(parts, MOST_PARAMS)}).` : [];
}

type Show = (text: string) => string;

/** A sentence for its checks and one for its params, where they are not those of the standard that it calls `name`. */
export function standardDifferences(
  report: Report,
  name: string | undefined,
  ours: PresentStandard,
  root: string,
  show: Show,
): string[] {
  const theirs =
    name !== undefined && Object.hasOwn(report.standards ?? {}, name) ? report.standards?.[name] : undefined;
  return [checkDifference(report, theirs, ours, root), paramDifference(theirs, ours, show)].flat().map(show);
}
