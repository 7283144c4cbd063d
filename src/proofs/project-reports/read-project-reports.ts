import { capped } from '../../model/capped.ts';
import { CONFIG_FILE } from '../../model/config.ts';
import { type Diagnostic, warning } from '../../model/diagnostic.ts';
import { memoize } from '../../model/memoize.ts';
import type { ReportFacts } from '../../model/project-report.ts';
import type { Report } from '../../model/report.ts';
import { exclusionOn } from '../../model/targets.ts';
import type { Project, ProjectReport, Results } from '../project.ts';
import { createHider } from '../secrets/hide.ts';
import { secretRulesOf, givenSecrets } from '../secrets/rules.ts';
import { openReport, type ReportTarget } from './open-report.ts';
import { missingCheck, type Origin } from './reported-check.ts';
import { prefixFault, takeStatuses } from './take-statuses.ts';

const LONGEST_TEXT = 500;

/** Reports repeat their texts, so each is searched for secrets once. */
function textShower(project: Project): Origin['show'] {
  const { hide } = createHider(givenSecrets(project), secretRulesOf(project));
  return memoize((text: string) => capped(hide(text), LONGEST_TEXT).toWellFormed());
}

function factsOf(report: Report | undefined, { file, url, show }: Origin): ReportFacts {
  const { commit, startedAt = '' } = report?.run ?? {};
  return {
    file,
    ...(url && { url }),
    ...(report?.project !== undefined && { project: show(report.project) }),
    ...(commit && /^[\da-f]{7,64}$/.test(commit) && { commit }),
    ...(!Number.isNaN(Date.parse(startedAt)) && { startedAt: new Date(startedAt).toISOString() }),
  };
}

function readProjectReport(name: string, target: ReportTarget, project: Project, show: Origin['show']): ProjectReport {
  const now = project.run.startedAt;
  const url = target.url?.replace(/\/*(index\.html)?([?#].*)?$/, '/');
  const origin = { target: name, file: target.report, url, today: now.slice(0, 10), show };
  const { report, unusable } = openReport(project.root, target, now);
  const facts = factsOf(report, origin);
  const taken = report && unusable === undefined ? takeStatuses(report, target, origin, project) : undefined;
  if (taken) {
    const { checks, excluded, ...found } = taken;
    return { facts: { ...facts, ...found }, checks, excluded };
  }
  const reason = show(unusable ?? prefixFault(report as Report, target));
  const check = missingCheck(origin, reason);
  const checks = new Map(project.requirements.map(({ id }) => [id, check]));
  return { facts: { ...facts, unusable: reason }, checks, excluded: new Map() };
}

/** What a saved report or a pack took from each project's report when it was made. */
function takenEarlier({ targets = {}, requirements, excluded = [] }: Report): [string, ProjectReport][] {
  const found = new Map<string, ProjectReport>();
  for (const [name, { report: facts }] of Object.entries(targets)) {
    if (facts) found.set(name, { facts, checks: new Map(), excluded: new Map() });
  }
  for (const requirement of [...requirements, ...excluded]) {
    for (const check of 'checks' in requirement ? requirement.checks : []) {
      if (check.source === 'report') found.get(check.target ?? '')?.checks.set(requirement.id, check);
    }
    for (const [name, taken] of found) {
      const exclusion = exclusionOn(requirement, name);
      if (!exclusion?.reported) continue;
      taken.excluded.set(requirement.id, { reason: exclusion.reason, by: exclusion.by, reported: true });
    }
  }
  return [...found];
}

/** Adds the results of each target that is another project, or of the `only` one. Saved results keep those that they have. */
export function withProjectReports(results: Results, project: Project, only: string | undefined): Results {
  const earlier = new Map(results.takenFrom?.flatMap(takenEarlier));
  const show = textShower(project);
  const reports = new Map<string, ProjectReport>();
  const diagnostics: Diagnostic[] = [];
  for (const [name, target] of Object.entries(project.config.targets)) {
    if (target.report === undefined || (only ?? name) !== name) continue;
    const read = earlier.get(name) ?? readProjectReport(name, target as ReportTarget, project, show);
    reports.set(name, read);
    if (read.facts.unusable === undefined) continue;
    const message = `The target ${name} has no usable report, so each of its requirements is a gap.`;
    diagnostics.push(
      warning('report-unusable', message, read.facts.unusable, { file: CONFIG_FILE, line: target.line }),
    );
  }
  return { ...results, projectReports: reports, diagnostics: [...results.diagnostics, ...diagnostics] };
}
