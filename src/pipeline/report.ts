import type { RunOptions } from '../inputs/options.ts';
import type { Snapshot } from '../inputs/snapshot/snapshot.ts';
import { LOCK_FILE } from '../model/baseline.ts';
import type { Diagnostic } from '../model/diagnostic.ts';
import { groupBy } from '../model/group-by.ts';
import { invalidReport } from '../model/invalid-report.ts';
import type { Replayed, UnboundTest } from '../model/proof.ts';
import type { Report, Run } from '../model/report.ts';
import { version } from '../platform/installation.ts';
import type { Project, Results } from '../proofs/project.ts';
import { sourcesOf } from '../proofs/gather/sources.ts';
import type { Case } from '../verdict/case/case.ts';
import type { judge } from '../verdict/judge.ts';
import { withWorseOf } from '../verdict/saved-verdict.ts';

export const startRun = ({ filters = [], shard, target, startedAt }: Partial<RunOptions>): Run => ({
  upheld: version,
  commit: null,
  dirty: false,
  startedAt: startedAt ?? new Date().toISOString(),
  ...(filters.length > 0 && { partial: true, filters }),
  ...(shard && { partial: true, shard }),
  ...(target !== undefined && { partial: true, target }),
});

export const refusedReport = (diagnostics: Diagnostic[]): Report => invalidReport(startRun({}), diagnostics);

/** The change that first adds a project eases nothing, and a faulty config is no measure. */
function configsOf(project: Project): Case['configs'] {
  const { base } = project;
  if (!base?.configured || base.requirements.length === 0) return undefined;
  // Flags amend `sandbox`, and `proofs` gains the folder of each standard, wherever that has moved.
  const guardsOf = ({ config, asWritten }: Snapshot) => {
    const { sandbox, proofs } = asWritten.config;
    return { ...config, sandbox, proofs };
  };
  return { before: guardsOf(base), now: guardsOf(project) };
}

/** A saved report names those of test reports that are not here now. */
function unboundTestsIn({ tests, diagnostics }: Results): UnboundTest[] {
  const saved = diagnostics
    .filter(({ code }) => code === 'unbound-failure')
    .map((one) => ({ ...one, name: one.test ?? /"(.*)"/s.exec(one.message)?.[1] ?? one.message, fails: !!one.fails }));
  const byName = groupBy([...(tests?.unbound ?? []), ...saved], ({ name }) => name);
  return [...byName.values()].flatMap((alike) => alike.find(({ fails }) => fails) ?? alike.slice(0, 1));
}

/** Lets a summary of a change leave out the warnings that stood before it. */
function withUntouched(diagnostics: Diagnostic[], { base }: Project): Diagnostic[] {
  const isUntouched = ({ severity, file }: Diagnostic) =>
    !!base && severity === 'warning' && file !== undefined && file !== LOCK_FILE && !base.changedFiles.has(file);
  return diagnostics.map((one) => (isUntouched(one) ? { ...one, untouched: true } : one));
}

/** Everything that the verdict depends on. */
export function caseOf(project: Project, gathered: Results, replayed: Replayed | undefined, options: RunOptions): Case {
  const { signOffs, run } = project;
  const { filters = [], ci = false, frozen = false, target } = options;
  return {
    ...project,
    // Sign-offs are judged from their files, whatever a saved report says of them.
    results: [...gathered.results.filter(({ source }) => source !== 'sign-off'), ...(signOffs?.results ?? [])],
    reported: gathered.projectReports,
    checkFiles: gathered.checkFiles,
    unboundFailures: unboundTestsIn(gathered),
    hasReadTests: !!gathered.tests?.counts.read,
    signOffs: signOffs?.sides,
    today: run.startedAt.slice(0, 10),
    replayed,
    configs: configsOf(project),
    packages: gathered.packages,
    filters,
    target,
    ci,
    frozen,
  };
}

export function reportOf(project: Project, gathered: Results, verdict: ReturnType<typeof judge>, options: RunOptions) {
  const { checkFiles, proofFiles, evidenceFiles = [], packages = [], sandbox, tests, saved } = gathered;
  const { diagnostics, ...judgement } = verdict;
  const sources = sourcesOf(project.config);
  const targets = Object.entries(project.config.targets)
    .filter(([name]) => (options.target ?? name) === name)
    .map(([name, { title = name, params }]) => {
      const facts = gathered.projectReports?.get(name)?.facts;
      return [name, { title, ...(params && { params }), ...(facts && { report: facts }) }];
    });
  const report: Report = {
    version: 1,
    ...(project.config.project !== undefined && { project: project.config.project }),
    run: {
      ...project.run,
      ...saved?.run,
      ...(sandbox && { sandbox }),
      ...(tests && { tests: tests.counts }),
      ...(sources.length > 0 && { sources }),
    },
    ...judgement,
    checkFiles,
    ...(proofFiles && { proofFiles }),
    ...(evidenceFiles.length > 0 && { evidenceFiles: evidenceFiles.toSorted((a, b) => (a.file < b.file ? -1 : 1)) }),
    ...(targets.length > 0 && { targets: Object.fromEntries(targets) }),
    ...(project.standards && { standards: project.standards }),
    ...(packages.length > 0 && { packages: Object.fromEntries(packages.map(({ name, digest }) => [name, digest])) }),
    ...(project.unmarked.length > 0 && { unmarked: project.unmarked }),
    diagnostics: withUntouched([...project.diagnostics, ...gathered.diagnostics, ...diagnostics], project),
  };
  return (saved?.verdicts ?? []).reduce((fresh, earlier) => withWorseOf(fresh, earlier, !!options.ci), report);
}
