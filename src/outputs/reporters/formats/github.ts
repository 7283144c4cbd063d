import type { Report } from '../../../model/report.ts';
import { type Alert, alertsOf } from './alerts.ts';
import { capped, count } from '../../wording/layout.ts';
import { oneLine, plain } from '../../wording/plain-text.ts';
import type { ReporterOptions } from '../reporter.ts';
import { describeTargets } from '../../wording/targets.ts';
import { describeSummary, headline } from '../../wording/wording.ts';

/** GitHub keeps 10 annotations of a level for a step, and the verdict needs one of them. */
const SHOWN_PER_LEVEL = 9;
const SHOWN_TARGETS = 20;

const escapeData = (text: string) => plain(text).replace(/[%\n]/g, encodeURIComponent);
const escapeProperty = (text: string) => escapeData(text).replace(/[:,]/g, encodeURIComponent);

function command(level: string, properties: Record<string, string | number | undefined>, lines: string[]): string {
  const pairs = Object.entries(properties).flatMap(([name, value]) =>
    value ? [`${name}=${escapeProperty(String(value))}`] : [],
  );
  const message = lines.filter(Boolean).map((line) => oneLine(line));
  return `::${level} ${pairs.join(',')}::${escapeData(message.join('\n'))}\n`;
}

export function renderAnnotations(report: Report, { repositoryPrefix }: ReporterOptions): string {
  // With a base, what stood there already would be marked on every pull request.
  const alerts = alertsOf(report).filter(({ level, stood }) => level !== 'note' && !(stood && report.run.base));
  const first = (wanted: Alert['level']) => alerts.filter(({ level }) => level === wanted).slice(0, SHOWN_PER_LEVEL);
  const shown = [...first('error'), ...first('warning')];
  const hidden = alerts.length - shown.length;

  const { tone, text } = headline(report);
  const verdict = command({ good: 'notice', unsure: 'warning', bad: 'error' }[tone], { title: 'Upheld' }, [
    text,
    report.gate.verdict === 'invalid' ? '' : describeSummary(report),
    ...(report.run.base ? [] : capped(describeTargets(report), SHOWN_TARGETS, String)),
    hidden ? `${count(hidden, 'more annotation')} did not fit; see the step summary.` : '',
  ]);
  const annotations = shown.map(({ level, rule, file, line, lines }) =>
    command(level, { file: file && repositoryPrefix + file, line, title: `Upheld: ${rule}` }, lines),
  );
  return verdict + annotations.join('');
}
