import { unusedPatterns } from '../inputs/config/unused-patterns.ts';
import type { RunOptions } from '../inputs/options.ts';
import type { Snapshot } from '../inputs/snapshot/snapshot.ts';
import { submoduleFaults } from '../inputs/snapshot/submodules.ts';
import { diagnosticsOf } from '../model/diagnostic.ts';
import { readOnce } from '../platform/folder.ts';
import type { Project } from '../proofs/project.ts';
import { targetsOf } from '../verdict/case/case.ts';
import { exclusionsOf } from '../verdict/case/exclusions.ts';
import { relationProblems } from '../verdict/references.ts';
import { configProblems, filterProblems, unknownTargets } from '../verdict/selector-faults.ts';
import type { Snapshots } from './read.ts';
import { startRun } from './report.ts';

async function originsOf(now: Snapshot) {
  if (Object.keys(now.config.standards).length === 0) return { origins: undefined, diagnostics: [] };
  return (await import('../inputs/standards/read-origins.ts')).readOrigins(now);
}

async function codeTagsOf({ root, config, requirements, unselected = [] }: Snapshot) {
  if (config.sources.length === 0) return { tags: [], diagnostics: [] };
  const { scanCodeTags } = await import('../inputs/code-tags/scan-code-tags.ts');
  return scanCodeTags(root, config.sources, new Set([...requirements, ...unselected].map(({ id }) => id)));
}

const hasSignOffs = ({ config, signOffFiles }: Snapshot) =>
  config.signers !== undefined || config.signOffs.length > 0 || signOffFiles.records.length > 0;

/** A project that has no use for sign-offs loads none of that code. */
async function signOffsOf(project: Project, { examine }: RunOptions) {
  const { base, run } = project;
  if (!hasSignOffs(project) && !(base && hasSignOffs(base))) return undefined;
  return (await import('../proofs/sign-offs/judge-sign-offs.ts')).judgeSignOffs(project, base, run.startedAt, examine);
}

/** Adds what depends on the requirements: their code tags and sign-offs, what applies, and what names them wrongly. */
async function withRequirements(bare: Project, options: RunOptions): Promise<Project> {
  const { root, config, asWritten } = bare;
  const { tags, diagnostics: tagFaults } = await readOnce(bare, 'code tags', () => codeTagsOf(bare));
  const signOffs = await signOffsOf(bare, options);
  const setting = { ...bare, signatures: signOffs?.signatures };
  const exclusionOf = exclusionsOf(setting);
  return {
    ...setting,
    codeTags: tags,
    signOffs,
    applies: (id, target = options.target) => targetsOf({ config, target }).some((one) => !exclusionOf(id, one)),
    diagnostics: [
      ...readOnce(bare, 'unused patterns', () => unusedPatterns(root, asWritten.config)),
      ...bare.diagnostics,
      ...tagFaults,
      ...(signOffs?.diagnostics ?? []),
      ...relationProblems(bare.requirements),
      ...configProblems(config, asWritten.requirements, setting),
      ...filterProblems(options.filters ?? [], setting),
      ...unknownTargets(options.target === undefined ? [] : [options.target], config),
    ],
  };
}

/** Settles all that is known before a check runs. Whatever is wrong is among the diagnostics. */
export async function projectOf({ now, base }: Snapshots, options: RunOptions): Promise<Project> {
  const { commit, dirty } = now.repository;
  const run = { ...startRun(options), commit, dirty, ...(base && { base: { ref: base.ref, commit: base.commit } }) };
  const empty: Project = { ...now, run, base, codeTags: [], applies: () => true };
  try {
    const { origins, diagnostics } = await originsOf(now);
    const submodules = await readOnce(now, 'submodules', () => submoduleFaults(now, base));
    const known = [...now.diagnostics, ...diagnostics, ...(base?.diagnostics ?? []), ...submodules];
    const bare = { ...empty, standards: origins, diagnostics: known };
    return now.requirements.length > 0 || now.unselected ? await withRequirements(bare, options) : bare;
  } catch (error) {
    return { ...empty, diagnostics: [...now.diagnostics, ...diagnosticsOf(error)] };
  }
}
