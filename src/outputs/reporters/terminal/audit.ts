import type { Audit, AuditedCheck } from '../../../model/audit.ts';
import { page, type Paint, section } from '../../wording/layout.ts';
import { plain } from '../../wording/plain-text.ts';

const MOST_VALUES = 10;

export function renderAudit({ checks }: Audit, { bold, dim, green, red, yellow }: Paint): string {
  const sections: [AuditedCheck['verdict'], string, (text: string) => string][] = [
    ['sound', 'Sound', green],
    ['not-auditable', 'Not auditable', dim],
    ['not-passing', 'Not passing, so not audited', yellow],
    ['cannot-fail', 'Cannot fail', red],
  ];
  const describe = ({ requirements, name, file, line, target, reason, unguarded }: AuditedCheck) => [
    `${plain(`${requirements.join(', ')} "${name}"${target ? ` on ${target}` : ''}`)}  ${dim(plain(`${file}:${line}`))}`,
    ...(reason ? [`  ${plain(reason)}`] : []),
    ...unguarded
      .slice(0, MOST_VALUES)
      .map(({ path, pointer }) => `  still passes after a change to ${plain(`${path} ${pointer}`)}`),
    ...(unguarded.length > MOST_VALUES ? [`  and ${unguarded.length - MOST_VALUES} more; --json lists all`] : []),
  ];
  const having = (verdict: string) => checks.filter((check) => check.verdict === verdict);
  return page([
    ...sections.map(([verdict, heading, paint]) => section(bold(paint(heading)), having(verdict).flatMap(describe))),
    [sections.map(([verdict]) => `${having(verdict).length} ${verdict.replace('-', ' ')}`).join(', ')],
  ]);
}
