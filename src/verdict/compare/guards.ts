import type { Config } from '../../model/config.ts';

/** A setting that protected something at the base, and does less now. */
export interface EasedGuard {
  /** Its key in the config file. */
  key: string;
  from: string;
  to: string;
  message: string;
}

interface List {
  key: string;
  of(config: Config): (string | undefined)[];
  /** What follows from the change. */
  so: string;
}

const isExclusion = (pattern: string) => pattern.startsWith('!');

function testPatterns({ tests, targets }: Config, warnsOnly: boolean): string[] {
  const entries = [...tests, ...Object.values(targets).flatMap((target) => target.tests ?? [])];
  return entries
    .filter((entry) => (typeof entry !== 'string' && entry.unboundFailures === 'warn') === warnsOnly)
    .flatMap((entry) => (typeof entry === 'string' ? entry : entry.files));
}

const MUST_KEEP: List[] = [
  { key: 'redact', of: ({ redact }) => redact, so: 'its value may be shown' },
  { key: 'proofs', of: ({ proofs }) => proofs.filter((one) => !isExclusion(one)), so: 'edits there are not tried' },
  { key: 'signers', of: ({ signers }) => [signers], so: 'its keys no longer decide what counts as signed' },
  { key: 'sandbox.require', of: ({ sandbox }) => [sandbox.require], so: 'checks may run in a weaker sandbox' },
  { key: 'decisions', of: ({ decisions }) => decisions.map(({ id }) => id), so: 'nothing is decided for it' },
  { key: 'targets', of: ({ targets }) => Object.keys(targets), so: 'it is not judged' },
];

const MUST_NOT_GAIN: List[] = [
  { key: 'reveal', of: ({ reveal }) => reveal, so: 'its value is shown' },
  { key: 'approvers', of: ({ approvers }) => approvers, so: 'they may waive and exclude requirements' },
  { key: 'proofs', of: ({ proofs }) => proofs.filter(isExclusion), so: 'edits there are not tried' },
  { key: 'sandbox.allow', of: ({ sandbox }) => sandbox.allow, so: 'checks may use it' },
  { key: 'sandbox.env', of: ({ sandbox }) => sandbox.env, so: 'checks can read that variable' },
  { key: 'sandbox.readOnly', of: ({ sandbox }) => sandbox.readOnly, so: 'checks can read that path' },
];

/** Each entry of these lists that only the first config has. `state` is what the list is after the change. */
function onlyIn(config: Config, other: Config, lists: List[], state: 'has' | 'lacks'): EasedGuard[] {
  return lists.flatMap(({ key, of, so }) =>
    [...new Set(of(config))]
      .filter((entry) => entry !== undefined && !of(other).includes(entry))
      .map((entry) => ({
        key,
        from: `${key} ${state === 'has' ? 'lacks' : 'has'} ${entry}`,
        to: `${key} ${state} ${entry}`,
        message: `\`${key}\` ${state === 'has' ? 'now' : 'no longer'} has "${entry}", so ${so}.`,
      })),
  );
}

function turnedDown(before: Config, now: Config): EasedGuard[] {
  const unenforced = before.decisions
    .filter(({ id, enforce }) => enforce && now.decisions.some((one) => one.id === id && !one.enforce))
    .map(({ id }) => ({
      key: 'decisions',
      from: `${id} is enforced`,
      to: `${id} is not enforced`,
      message: `The decision "${id}" is no longer enforced, so it cannot fail the gate.`,
    }));
  const strict = testPatterns(before, false);
  const hasLostOne = strict.some((pattern) => !testPatterns(now, false).includes(pattern));
  const lenient = (hasLostOne ? testPatterns(now, true) : [])
    .filter((pattern) => !testPatterns(before, true).includes(pattern))
    .map((pattern) => ({
      key: 'tests',
      from: `unboundFailures is fail for ${pattern}`,
      to: `unboundFailures is warn for ${pattern}`,
      message: `\`unboundFailures\` is now warn for ${pattern}, so a failed test that names no requirement passes the gate.`,
    }));
  const from = before.sandbox.backend;
  const to = now.sandbox.backend;
  const isWeaker = from !== to && (to === 'node' || (to === 'auto' && from !== 'node' && !now.sandbox.require));
  const message = `\`sandbox.backend\` went from ${from} to ${to}, so checks may run in a weaker sandbox.`;
  const backend = { key: 'sandbox.backend', from: `backend is ${from}`, to: `backend is ${to}`, message };
  return [...unenforced, ...lenient, ...(isWeaker ? [backend] : [])];
}

export function easedGuards(before: Config, now: Config, renamedFiles?: Map<string, string>): EasedGuard[] {
  const earlier = { ...before, signers: renamedFiles?.get(before.signers ?? '') ?? before.signers };
  const lost = onlyIn(earlier, now, MUST_KEEP, 'lacks');
  const gained = onlyIn(now, before, MUST_NOT_GAIN, 'has');
  return [...lost, ...gained, ...turnedDown(before, now)];
}
