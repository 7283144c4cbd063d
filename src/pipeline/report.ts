import type { RunOptions } from '../inputs/options.ts';
import type { Diagnostic } from '../model/diagnostic.ts';
import { invalidReport } from '../model/invalid-report.ts';
import type { ChangedProofs } from '../model/proof.ts';
import type { Report, Run } from '../model/report.ts';
import { version } from '../platform/installation.ts';
import type { Project, Results } from '../proofs/project.ts';
import { sourcesOf } from '../proofs/gather/sources.ts';
import type { Case, Setting } from '../verdict/case/case.ts';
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

export const settingOf = ({
  requirements,
  byTarget,
  unselected,
  config,
  baseline,
  base,
  signOffs,
}: Project): Setting => ({
  requirements,
  byTarget,
  unselected,
  config,
  baseline,
  base,
  signatures: signOffs?.signatures,
});

/** Everything that the verdict depends on. */
export function caseOf(
  project: Project,
  gathered: Results,
  proofs: ChangedProofs | undefined,
  options: RunOptions,
): Case {
  const { codeTags, signOffs, run } = project;
  const { filters = [], ci = false, frozen = false, target } = options;
  return {
    ...settingOf(project),
    // Sign-offs are judged from their files, whatever a saved report says of them.
    results: [...gathered.results.filter(({ source }) => source !== 'sign-off'), ...(signOffs?.results ?? [])],
    checkFiles: gathered.checkFiles,
    unboundFailures: gathered.diagnostics.filter(({ code }) => code === 'unbound-failure'),
    signOffs: signOffs?.sides,
    today: run.startedAt.slice(0, 10),
    codeTags,
    proofs,
    filters,
    target,
    ci,
    frozen,
  };
}

export function reportOf(project: Project, gathered: Results, verdict: ReturnType<typeof judge>, options: RunOptions) {
  const { checkFiles, proofFiles, evidenceFiles = [], sandbox, tests, saved } = gathered;
  const { diagnostics, ...judgement } = verdict;
  const sources = sourcesOf(project.config);
  const targets = Object.entries(project.config.targets)
    .filter(([name]) => (options.target ?? name) === name)
    .map(([name, { title = name, params }]) => [name, { title, ...(params && { params }) }]);
  const report: Report = {
    version: 1,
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
    ...(project.unmarked.length > 0 && { unmarked: project.unmarked }),
    diagnostics: [...project.diagnostics, ...gathered.diagnostics, ...diagnostics],
  };
  return (saved?.verdicts ?? []).reduce((fresh, earlier) => withWorseOf(fresh, earlier, !!options.ci), report);
}
