import { formatPlace, isProblem, type Place } from '../../../model/diagnostic.ts';
import type { ExcludedRequirement, Exclusion, Finding, JudgedRequirement, Report } from '../../../model/report.ts';
import { exclusionOn, viewerOf } from '../../../model/targets.ts';
import type { ListedExclusion } from '../../wording/exclusions.ts';
import { describeReported } from '../../wording/targets.ts';
import { oneLine } from '../../wording/plain-text.ts';
import type { ReporterOptions } from '../reporter.ts';
import { describeFailures, describeHiddenInFailures } from '../../wording/failures.ts';
import {
  describeExclusion,
  describeFinding,
  describeReasons,
  describeWaiver,
  headline,
  requirementOf,
  standingFindings,
} from '../../wording/wording.ts';
import { groupBy } from '../../../model/group-by.ts';

interface JunitCase extends Place {
  name: string;
  /** Absent for a pass. */
  result?: 'failure' | 'error' | 'skipped';
  lines: string[];
}

/** Also breaks up `::` and `##[`, since the XML may be printed in a CI log. */
const escape = (text: string) =>
  oneLine(text, 2000).replace(/[&<>"\p{DI}]|#(?=#)|^:/gu, (found) => `&#${found.codePointAt(0)};`);

const attributes = (values: Record<string, string | number | undefined>) =>
  Object.entries(values)
    .map(([name, value]) => (value === undefined ? '' : ` ${name}="${escape(String(value))}"`))
    .join('');

function totals(cases: JunitCase[]) {
  const having = (wanted: JunitCase['result']) => cases.filter(({ result }) => result === wanted).length;
  return { tests: cases.length, failures: having('failure'), errors: having('error'), skipped: having('skipped') };
}

/** Brackets bind a case to a requirement when a report is read back, so the title must not hold any. */
const caseName = (id: string, title: string) => `[${id}] ${title.replaceAll('[', '(').replaceAll(']', ')')}`;

/** Skipped, so that it never reads as passed. */
function excludedCase(requirement: ListedExclusion, findings: Finding[]): JunitCase {
  const { id, title, file, line } = requirement;
  const lines = [...findings.map(describeFinding), describeExclusion(requirement)];
  return { name: caseName(id, title), file, line, result: findings.length > 0 ? 'failure' : 'skipped', lines };
}

function requirementCase(requirement: JudgedRequirement, findings: Finding[], inShard: boolean): JunitCase {
  const { id, title, status, failing, waivers, file, line } = requirement;
  const gated = findings.filter(({ environmental, rule }) => !environmental && rule !== 'baseline-behind');
  const shortfall = status === 'pass' && !inShard ? undefined : 'skipped';
  return {
    name: caseName(id, title),
    file,
    line,
    result: failing || gated.length ? 'failure' : shortfall,
    lines: [
      ...(inShard && !failing
        ? ['Not judged: other shards may hold more of its checks.']
        : describeReasons(requirement).map((reason) => `${status}, ${reason}`)),
      ...gated.map(describeFinding),
      ...describeFailures(requirement),
      ...describeHiddenInFailures(requirement),
      ...requirement.checks.flatMap(describeReported),
      ...waivers.map(describeWaiver),
    ],
  };
}

/** The gate is a case of its own, since it can fail while every requirement that is left passes. */
function gateCase(report: Report): JunitCase {
  const { gate, run, diagnostics } = report;
  const results = {
    holds: run.partial ? 'skipped' : undefined,
    fails: 'failure',
    'cannot-tell': gate.exitCode ? 'error' : 'skipped',
    invalid: 'error',
    'not-judged': 'skipped',
  } as const;
  const errors = diagnostics.filter(isProblem).map((error) => `${formatPlace(error)} ${error.message} ${error.hint}`);
  const lines = [headline(report).text, ...errors, ...standingFindings(report).map(describeFinding)];
  return { name: 'The gate', result: results[gate.verdict], lines };
}

function caseXml({ name, file, line, result, lines }: JunitCase, suite: string, repositoryPrefix: string): string {
  const start = `    <testcase${attributes({ name, classname: suite, file: file && repositoryPrefix + file, line })}`;
  if (!result) return `${start}/>`;
  const detail = `<${result}${attributes({ message: lines[0] })}>${lines.map(escape).join('\n')}</${result}>`;
  return `${start}>\n      ${detail}\n    </testcase>`;
}

export function renderJunit(report: Report, { repositoryPrefix }: ReporterOptions): string {
  const findings = groupBy(standingFindings(report), requirementOf);
  const judged = report.gate.verdict === 'invalid' ? [] : report.requirements;
  const viewers = new Map(report.targets && judged.map((one) => [one.id, viewerOf(one)]));
  const suites: [string, JunitCase[]][] = [['Upheld', [gateCase(report)]]];
  for (const target of report.targets ? Object.keys(report.targets) : [undefined]) {
    // The gate's findings are about what is checked here.
    const own = report.targets?.[target ?? '']?.report ? undefined : findings;
    const findingsOn = (id: string) => (own?.get(id) ?? []).filter((one) => (one.target ?? target) === target);
    const caseOf = (one: JudgedRequirement | ExcludedRequirement): JunitCase => {
      const seen = target === undefined ? one : viewers.get(one.id)?.(target);
      if (seen && 'status' in seen) return requirementCase(seen, findingsOn(one.id), !!report.run.shard);
      return excludedCase({ ...one, ...(exclusionOn(one, target ?? '') as Exclusion) }, findingsOn(one.id));
    };
    for (const [document, requirements] of groupBy(
      [...judged, ...(report.excluded ?? [])],
      ({ document }) => document,
    )) {
      suites.push([target === undefined ? document : `${target}: ${document}`, requirements.map(caseOf)]);
    }
  }
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes({ name: 'Upheld', ...totals(suites.flatMap(([, cases]) => cases)) })}>`,
    ...suites.flatMap(([name, cases]) => [
      `  <testsuite${attributes({ name, ...totals(cases) })}>`,
      ...cases.map((each) => caseXml(each, name, repositoryPrefix)),
      '  </testsuite>',
    ]),
    '</testsuites>\n',
  ].join('\n');
}
