import { PACKED, type PackSignature, type RerunCheck, type Verification } from '../../../model/pack.ts';
import { capped, count, itemSection, number, page, type Paint, section, textSection } from '../../wording/layout.ts';
import { oneLine } from '../../wording/plain-text.ts';
import { describeOutcome, onTargets } from '../../wording/wording.ts';

const SHOWN = 50;

const signatureLine = ({ file, by, state, key }: PackSignature) =>
  oneLine(`${state}: ${file === PACKED.signature ? 'the pack' : file}, by ${by}${key ? `, with the key ${key}` : ''}`);

function rerunBlock(checks: RerunCheck[], paint: Paint): string[] {
  const having = (wanted: RerunCheck['result']) => checks.filter(({ result }) => result === wanted);
  const unrun = having('not-run');
  return section(paint.bold('Run again'), [
    `${number(having('same').length)} of ${count(checks.length, 'check result')} reproduced`,
    ...capped(
      unrun,
      SHOWN,
      ({ id, check, target, message }) =>
        `${paint.cyan('?')} ${oneLine(`${id}: "${check}"${onTargets(target)} could not be run: ${message}`)}`,
    ),
  ]);
}

function conclusion(
  { verdict, faults, files, signatures, unchecked, rerun = [], stated }: Verification,
  paint: Paint,
): string {
  if (verdict === 'fails') {
    const isIntact = faults.every(({ kind }) => kind === 'gate');
    return paint.red(
      isIntact
        ? 'The pack is intact, but its gate does not hold.'
        : `The pack does not verify: ${count(faults.length, 'fault')}.`,
    );
  }
  const unrun = rerun.filter(({ result }) => result === 'not-run').length;
  if (verdict === 'cannot-tell') {
    const cause = unrun ? `${count(unrun, 'check')} could not be run again` : 'see the limits of this result';
    return paint.yellow(`Cannot tell: ${cause}.`);
  }
  const signer = signatures.find(({ file, state }) => file === PACKED.signature && state === 'verified')?.by;
  const whose = signer === undefined ? 'Who made it is not verified.' : `${oneLine(signer)} signed it.`;
  const caveat =
    stated?.gate !== 'holds' ? ' Its gate does not hold.' : stated.waived ? ' Its gate holds with waivers.' : '';
  const colour = signer !== undefined && unchecked.length === 0 && !caveat ? paint.green : paint.yellow;
  return colour(`The pack is intact: ${count(files, 'file')}. ${whose}${caveat}`);
}

/** The verdict comes last, where a terminal leaves it in view. */
export function renderVerification(verification: Verification, paint: Paint): string {
  const { stated, signatures, unchecked, faults, rerun } = verification;
  const claims = stated && [
    `commit ${stated.run.commit ?? 'none'}, judged at ${stated.run.startedAt}`,
    describeOutcome(stated.summary, stated.headline),
  ];
  const isSigned = signatures.some(({ file }) => file === PACKED.signature);
  return page([
    textSection('The pack states', claims ?? [], paint),
    section(paint.bold('Signatures'), [
      ...(isSigned ? [] : ['the pack is not signed']),
      ...capped(signatures, SHOWN, signatureLine),
    ]),
    rerun ? rerunBlock(rerun, paint) : [],
    textSection('Limits of this result', unchecked, paint),
    itemSection('Faults', faults, SHOWN, ({ message }) => `${paint.red('✗')} ${oneLine(message)}`, paint),
    [paint.bold(conclusion(verification, paint))],
  ]);
}
