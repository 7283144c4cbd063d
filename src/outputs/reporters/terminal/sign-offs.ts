import type { SignOffDetail } from '../../../model/sign-off.ts';
import type { SignedConfig, SignedRecord, SignOff } from '../../../model/sign-off-record.ts';
import { capped, count, indent, page, type Paint, paintFor, type TerminalOptions } from '../../wording/layout.ts';
import { oneLine, printable } from '../../wording/plain-text.ts';
import { describeNextSignature, describeSignOff, signOffParticulars } from '../../wording/sign-offs.ts';

const WHOLE = Infinity;

/** Who signed and who still must, in place of a check's assertions. */
export const signOffLines = (detail: SignOffDetail, limit: number): string[] => [
  ...capped(detail.given, limit, (one) => [
    oneLine(describeSignOff(one)),
    ...indent(signOffParticulars(one).map((line) => oneLine(line))),
  ]),
  ...describeNextSignature(detail).map((line) => oneLine(line, WHOLE)),
];

function signOffBlocks(signOff: SignOff, paint: Paint): string[][] {
  const { by, verdict, note, expires, target, requirements, attachments = {}, about = [] } = signOff;
  const particulars = [
    `note: ${note}`,
    ...(expires ? [`until: ${expires}`] : []),
    ...(target ? [`target: ${target}`] : []),
    ...Object.entries(attachments).map(([file, hash]) => `attached: ${file}, SHA-256 ${hash}`),
    ...about.map(({ glob, files }) => `reviewed: ${glob} (${count(Object.keys(files).length, 'file')})`),
  ];
  return [
    ...requirements.map(({ id, text = '' }) => [paint.bold(oneLine(id)), ...indent(printable(text).split('\n'))]),
    [
      paint.bold(oneLine(`${by} ${verdict}s ${count(requirements.length, 'requirement')}.`)),
      ...indent(particulars.map((line) => oneLine(line, WHOLE))),
    ],
  ];
}

function configBlocks({ by, waivers, notApplicable, selections = [] }: SignedConfig, paint: Paint): string[][] {
  const block = (title: string, targets: string[] | undefined, ...lines: string[]) => [
    paint.bold(oneLine(`${title}${targets ? ` on ${targets.join(', ')}` : ''}`, WHOLE)),
    ...indent(lines.map((line) => oneLine(line, WHOLE))),
  ];
  return [
    ...waivers.map((one) => block(`Waiver of ${one.requirement} until ${one.expires}`, one.targets, one.reason)),
    ...notApplicable.map(({ match, targets, reason, requirements }) =>
      block(`Not applicable: ${match.join(', ')}`, targets, reason, `matches: ${Object.keys(requirements).join(', ')}`),
    ),
    ...selections.map(({ standard, select, requirements }) =>
      block(
        `Selected of ${standard}: ${select.join(', ')}`,
        undefined,
        `leaves out: ${Object.keys(requirements).join(', ')}`,
      ),
    ),
    [
      paint.bold(
        oneLine(
          `${by} signs ${count(waivers.length, 'waiver')} and ${count(notApplicable.length + selections.length, 'exclusion')}.`,
        ),
      ),
    ],
  ];
}

/** All that a person is about to put their name to. Nothing is cut short. */
export function renderDraft(record: SignedRecord, options: TerminalOptions): string {
  const paint = paintFor(options);
  return page('verdict' in record ? signOffBlocks(record, paint) : configBlocks(record, paint));
}
