import { describeSignOff, type SignOffDetail } from '../../../model/sign-off.ts';
import type { Hashes, SignedConfig, SignedRecord, SignOff } from '../../../model/sign-off-record.ts';
import { capped, count, indent, page, type Paint } from '../../wording/layout.ts';
import { oneLine, printable } from '../../wording/plain-text.ts';
import { describeNextSignature, signOffParticulars } from '../../wording/sign-offs.ts';

const WHOLE = Infinity;

/** Who signed and who still must, in place of a check's assertions. */
export const signOffLines = (detail: SignOffDetail, limit: number): string[] => [
  ...capped(detail.given, limit, (one) => [
    oneLine(describeSignOff(one)),
    ...indent(signOffParticulars(one).map((line) => oneLine(line))),
  ]),
  ...describeNextSignature(detail).map((line) => oneLine(line, WHOLE)),
];

const block = (title: string, lines: string[], paint: Paint) => [
  paint.bold(oneLine(title, WHOLE)),
  ...indent(lines.map((line) => oneLine(line, WHOLE))),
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
    block(`${by} ${verdict}s ${count(requirements.length, 'requirement')}.`, particulars, paint),
  ];
}

function configBlocks({ by, waivers, notApplicable, selections = [] }: SignedConfig, paint: Paint): string[][] {
  const on = (targets?: string[]) => (targets ? ` on ${targets.join(', ')}` : '');
  const idsIn = (requirements: Hashes) => Object.keys(requirements).join(', ');
  const exclusions = notApplicable.length + selections.length;
  return [
    ...waivers.map((one) =>
      block(`Waiver of ${one.requirement} until ${one.expires}${on(one.targets)}`, [one.reason], paint),
    ),
    ...notApplicable.map(({ match, targets, reason, requirements }) =>
      block(`Not applicable: ${match.join(', ')}${on(targets)}`, [reason, `matches: ${idsIn(requirements)}`], paint),
    ),
    ...selections.map(({ standard, select, requirements }) =>
      block(`Selected of ${standard}: ${select.join(', ')}`, [`leaves out: ${idsIn(requirements)}`], paint),
    ),
    block(`${by} signs ${count(waivers.length, 'waiver')} and ${count(exclusions, 'exclusion')}.`, [], paint),
  ];
}

/** All that a person is about to put their name to. Nothing is cut short. */
export function renderDraft(record: SignedRecord, paint: Paint): string {
  return page('verdict' in record ? signOffBlocks(record, paint) : configBlocks(record, paint));
}
