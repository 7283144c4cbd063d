import type { Audit } from '../../model/audit.ts';
import { problem, Refusal, warning } from '../../model/diagnostic.ts';
import { createHider } from '../secrets/hide.ts';
import { givenSecrets, secretRulesOf } from '../secrets/rules.ts';
import { type AuditBounds, auditCheck, unaudited } from '../runner/audit-check.ts';
import { loadProblems } from '../runner/load-problems.ts';
import { checkFilesOf } from '../runner/find-checks.ts';
import type { FoundCheck } from '../runner/lane.ts';
import { schedule } from '../runner/schedule.ts';
import { scopeOf } from '../../verdict/status/selection.ts';
import { checkProblems } from '../../verdict/references.ts';
import type { RunOptions } from '../../inputs/options.ts';
import type { Project } from '../project.ts';
import { openProjectSandbox, workerSettings } from '../runner/project-sandbox.ts';

export async function auditProject(project: Project, options: RunOptions, bounds: AuditBounds): Promise<Audit> {
  const inScope = scopeOf(options.filters ?? [], project);
  const unselected = new Set(project.unselected?.map(({ id }) => id));
  const files = checkFilesOf(project.root, project.config, options.target);
  const findings = new Map<FoundCheck, Awaited<ReturnType<typeof auditCheck>>>();
  let total = 0;

  const { sandbox, diagnostics } = await openProjectSandbox(project, options.unsandboxed);
  const loads = await schedule({
    sandbox,
    settings: workerSettings(project),
    files: [...files.keys()],
    targetsOf: (file) => files.get(file),
    workers: options.workers,
    signal: options.scope?.signal,
    wanted(checks) {
      const wanted = checks.filter(({ requirements, target }) =>
        requirements.some((id) => inScope(id) && !unselected.has(id) && project.applies(id, target)),
      );
      total += wanted.length;
      return wanted;
    },
    onDenied: (check, resource) => findings.set(check, unaudited('not-passing', `It is blocked: ${resource}`)),
    async visit(checks, lane) {
      for (const check of checks) {
        findings.set(check, await auditCheck(check, lane, bounds));
        options.onProgress?.({ done: findings.size, total });
      }
    },
  }).finally(() => sandbox.close());

  const met = [...findings.values()].flatMap(({ secrets }) => secrets);
  const { hide } = createHider([...met, ...givenSecrets(project)], secretRulesOf(project));
  const broken = await loadProblems(loads, project, met);

  const all = loads.flatMap(({ checks }) => checks);
  const faults = checkProblems(all, project);
  if (findings.size + broken.length === 0)
    faults.push(problem('no-match', 'There is no check to audit.', 'Write one first.'));
  if (faults.length > 0) throw new Refusal(...faults, ...broken);

  const checks = all.flatMap((check) => {
    const finding = findings.get(check);
    if (!finding) return [];
    const { requirements, name, file, line, target } = check;
    const { secrets, unguarded, ...rest } = finding;
    const shown = unguarded.map(({ path, pointer }) => ({ path: hide(path), pointer: hide(pointer) }));
    return [{ requirements, name, file, line, ...(target !== undefined && { target }), ...rest, unguarded: shown }];
  });
  if (checks.every(({ verdict }) => verdict === 'not-passing' || verdict === 'not-auditable')) {
    const hint = 'The audit needs a passing check that reads structured evidence, such as JSON or YAML.';
    diagnostics.push(warning('nothing-audited', 'No check could be audited, so this audit proves nothing.', hint));
  }
  return {
    version: 1,
    run: { ...project.run, sandbox: sandbox.info },
    seed: bounds.seed,
    exitCode: broken.length > 0 || checks.some(({ verdict }) => verdict === 'cannot-fail') ? 1 : 0,
    checks,
    diagnostics: [...project.diagnostics, ...diagnostics, ...broken],
  };
}
