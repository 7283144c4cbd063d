import type { Receipt } from '../../model/check.ts';
import type { SandboxView } from '../../model/sandbox.ts';
import type { Observation } from '../../model/worker-protocol.ts';

const folderPattern = (folder: string, ending = '') =>
  new RegExp(String.raw`(?<![\w./-])${folder.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')}${ending}(?![\w.-])`, 'g');

/** Keeps the host's folders out of what programs and the system said. An assertion's values stay exact. */
export function withShortPaths(observation: Observation, { root, scratch }: SandboxView): Observation {
  const short = (text: string) =>
    text
      .replace(folderPattern(scratch, String.raw`(?:[\\/]check-\w{6})?`), '<scratch>')
      .replace(folderPattern(root), '.');
  const receipt = (given: Receipt): Receipt =>
    given.kind === 'run'
      ? { ...given, command: given.command.map(short), stdout: short(given.stdout), stderr: short(given.stderr) }
      : given;
  const { receipts, blocked, childDenial, error, output, notes } = observation;
  return {
    ...observation,
    receipts: receipts.map(receipt),
    ...(blocked && { blocked: short(blocked) }),
    ...(childDenial && { childDenial: short(childDenial) }),
    ...(error && { error: { ...error, message: short(error.message) } }),
    ...(notes && { notes: notes.map(({ label, value }) => ({ label, value: short(value) })) }),
    ...(output && { output: short(output) }),
  };
}
