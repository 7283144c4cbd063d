import { sha256 } from '../../../platform/project-files.ts';
import type { Report } from '../../../model/report.ts';
import { type Alert, alertsOf } from './alerts.ts';
import { count } from '../../wording/layout.ts';
import { oneLine, plainJson, printable } from '../../wording/plain-text.ts';
import type { ReporterOptions } from '../reporter.ts';
import { headline } from '../../wording/wording.ts';
import { LOCK_FILE } from '../../../model/baseline.ts';
import { encodePath } from '../../../model/escape.ts';

/** GitHub refuses a run with more results than this. */
const MOST_RESULTS = 25_000;

/** In a SARIF message, `{0}` is a placeholder and `[text](target)` is a link. */
const message = (lines: string[]) => ({
  text: lines
    .filter(Boolean)
    .map((line) => oneLine(line).replace(/[{}]/g, '$&$&').replace(/[[\]]/g, '\\$&'))
    .join('\n'),
});

function result(
  { rule, level, subject, lines, file, line }: Alert,
  repositoryPrefix: string,
  seen: Map<string, number>,
) {
  // Code scanning refuses a result with no location, so the baseline stands in for the project.
  const uri = encodePath(printable(repositoryPrefix + (file ?? LOCK_FILE)));
  const hash = sha256(`${rule} ${subject}`);
  seen.set(hash, (seen.get(hash) ?? 0) + 1);
  // Code scanning requires all four bounds, reads no other fingerprint, and merges results that share one.
  const region = { startLine: line || 1, startColumn: 1, endLine: line || 1, endColumn: 1 };
  return {
    ruleId: rule,
    level,
    message: message(lines),
    locations: [{ physicalLocation: { artifactLocation: { uri }, region } }],
    partialFingerprints: { 'upheld/v1': hash, primaryLocationLineHash: `${hash.slice(0, 16)}:${seen.get(hash)}` },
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
    fullDescription: { text: `Upheld reported ${id} while it checked the project's requirements.` },
    help: {
      text: 'Run `upheld check` for the whole verdict, and `upheld explain ID` for a requirement and its evidence.',
    },
  }));
  const seen = new Map<string, number>();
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
        results: alerts.map((alert) => result(alert, repositoryPrefix, seen)),
      },
    ],
  });
}
