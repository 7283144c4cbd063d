import { sha256 } from '../files/project-files.ts';
import type { Report } from '../model/report.ts';
import { type Alert, alertsOf } from './alerts.ts';
import { count } from './layout.ts';
import { oneLine, plainJson, printable } from './plain-text.ts';
import type { ReporterOptions } from './reporters.ts';
import { headline } from './wording.ts';

/** GitHub refuses a run with more results than this. */
const MOST_RESULTS = 25_000;

/** In a SARIF message, `{0}` is a placeholder and `[text](target)` is a link. */
const message = (lines: string[]) => ({
  text: lines
    .filter(Boolean)
    .map((line) => oneLine(line).replace(/[{}]/g, '$&$&').replace(/[[\]]/g, '\\$&'))
    .join('\n'),
});

function result({ rule, level, subject, lines, file, line }: Alert, repositoryPrefix: string) {
  // Code scanning refuses a result with no location, so the baseline stands in for the project.
  const uri = printable(repositoryPrefix + (file ?? 'upheld.lock'))
    .split('/')
    .map(encodeURIComponent)
    .join('/');
  return {
    ruleId: rule,
    level,
    message: message(lines),
    locations: [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: line || 1 } } }],
    partialFingerprints: { 'upheld/v1': sha256(`${rule} ${subject}`) },
  };
}

export function renderSarif(report: Report, { repositoryPrefix }: ReporterOptions): string {
  const { gate, run } = report;
  const { tone, text } = headline(report);
  const all = alertsOf(report);
  const alerts = all.slice(0, MOST_RESULTS - 1);
  const omitted = all.length - alerts.length;
  // An empty list of results reads as "all clear", so any other verdict is a result too.
  if (tone !== 'good' || omitted) {
    const lines = [text, omitted ? `${count(omitted, 'lesser result')} did not fit.` : ''];
    alerts.unshift({ rule: 'gate', level: tone === 'bad' ? 'error' : 'warning', subject: gate.verdict, lines });
  }
  const rules = [...new Set(alerts.map(({ rule }) => rule))].map((id) => ({
    id,
    shortDescription: { text: `Upheld: ${id}` },
  }));
  return plainJson({
    $schema: 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Upheld', version: run.upheld, rules } },
        invocations: [
          {
            executionSuccessful: gate.verdict === 'holds' || gate.verdict === 'fails',
            exitCode: gate.exitCode,
            exitCodeDescription: oneLine(text),
          },
        ],
        results: alerts.map((alert) => result(alert, repositoryPrefix)),
      },
    ],
  });
}
