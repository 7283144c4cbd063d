import { type CheckResult, type Control, denialOf, type Need, type Receipt } from '../../model/check.ts';
import { STOPPED } from './failures.ts';
import { describeHidden } from './hidden.ts';
import { count } from './layout.ts';

const describeExit = (code: number | null) => (code === null ? 'stopped' : `exit code ${code}`);

/** What a check did, to which file, pattern or command, and what came of it. */
export function describeReceipt(receipt: Receipt): { verb: string; subject: string; result?: string } {
  switch (receipt.kind) {
    case 'read':
      return { verb: 'Read', subject: receipt.path, result: count(receipt.size, 'byte') };
    case 'exists':
      return { verb: 'Looked for', subject: receipt.path, result: receipt.exists ? 'present' : 'absent' };
    case 'glob':
      return { verb: 'Searched for', subject: receipt.pattern, result: count(receipt.matches, 'file') };
    case 'page':
      return { verb: 'Opened', subject: receipt.path };
    case 'run':
      return { verb: 'Ran', subject: receipt.command.join(' '), result: describeExit(receipt.exitCode) };
  }
}

const NEED_NAMES: Record<Need, string> = {
  exec: 'permission to start programs',
  browser: 'a browser',
  loopback: 'local ports',
  network: 'network access',
  processes: 'permission to list processes',
};

function describeControl({ swaps, outcome }: Control): string {
  const swapped = Object.entries(swaps).map(
    ([file, other]) => `${other}, in place of ${file.replace(/^(.*)!\/(.*)$/, '$2 inside $1')}`,
  );
  const result =
    outcome === 'fail'
      ? 'The check rejected that, as it should'
      : `The check should have failed, but its outcome was ${outcome}`;
  return `Upheld also gave this check a file that is wrong on purpose (${swapped.join(' and ')}). ${result}.`;
}

/** What a reader of the site or the dossier should know of a result, beyond its assertions and receipts. */
export function remarksOn(check: CheckResult): string[] {
  const { covers, present, blocked, needs, source, omitted, stopped, controls = [] } = check;
  return [
    stopped && STOPPED,
    blocked && `This check could not run: ${denialOf(blocked)}`,
    present && `${present.found} of ${present.of} required items are present.`,
    covers && `It proves only the clauses with the words ${covers.map((quote) => `“${quote}”`).join(', ')}.`,
    needs?.length && `This check needs ${needs.map((need) => NEED_NAMES[need]).join(' and ')}.`,
    source === 'junit' && 'This result comes from a test report.',
    ...controls.map(describeControl),
    omitted &&
      `Another ${count(omitted.assertions, 'assertion')} and ${count(omitted.receipts, 'receipt')} are not shown.`,
    ...describeHidden(check),
  ].flatMap((remark) => remark || []);
}
