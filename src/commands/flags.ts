import { BACKENDS } from '../model/config.ts';
import { usage } from '../model/diagnostic.ts';
import { didYouMean } from '../model/nearest.ts';
import type { RunOptions } from '../inputs/options.ts';

/** The flags that a run takes as they are. */
type PassedOn = 'spec' | 'at' | 'sandbox' | 'unsandboxed' | 'workers' | 'target' | 'base' | 'frozen';

/** The flags that commands share, in camelCase. */
export interface Flags extends Pick<RunOptions, PassedOn> {
  /** The project's folder; by default the working one. */
  root?: string;
  /** The command's arguments. */
  select?: string[];
  convention?: string[];
  /** Each as `NAME=VALUE`. */
  attribute?: string[];
  /** By default, whether the variable `CI` is set. */
  ci?: boolean;
  /** Each as `NAME=FILE`. */
  reporter?: string[];
  /** As `2/4`. */
  shard?: string | RunOptions['shard'];
  signal?: AbortSignal;
}

type Kind = 'string' | 'boolean' | 'number' | 'list' | 'shard';
export type FlagKinds = Record<string, Kind>;

export const SPEC_FLAGS = { root: 'string', spec: 'list', convention: 'list', attribute: 'list' } as const;
export const RUN_FLAGS = {
  ...SPEC_FLAGS,
  sandbox: 'string',
  unsandboxed: 'boolean',
  workers: 'number',
  base: 'string',
} as const;
export type RunFlag = keyof typeof RUN_FLAGS;
export const GATE_FLAGS = { at: 'string', ci: 'boolean', frozen: 'boolean', reporter: 'list' } as const;

function fits(value: unknown, kind: Kind): boolean {
  if (kind === 'list') return Array.isArray(value) && value.every((item) => typeof item === 'string');
  return kind === 'shard' ? typeof value === 'string' || typeof value === 'object' : typeof value === kind;
}

/** A caller may be untyped, and a misspelt `frozen` would quietly loosen the gate. */
export function assertFlags(flags: object, kinds: FlagKinds): void {
  const names = Object.keys(kinds);
  for (const [name, value] of Object.entries(flags).filter(([, given]) => given !== undefined)) {
    const kind = kinds[name];
    if (!kind)
      throw usage(`Unknown option "${name}".`, didYouMean(name, names, `The options are ${names.join(', ')}.`));
    if (!fits(value, kind))
      throw usage(`The option "${name}" is not a ${kind}.`, `Give it a ${kind}, or leave it out.`);
  }
}

function parseShard(given: Flags['shard']): RunOptions['shard'] {
  if (given === undefined) return undefined;
  const text = typeof given === 'string' ? given : `${given.index}/${given.of}`;
  const [, index = 0, of = 0] = /^(\d{1,4})\/(\d{1,4})$/.exec(text)?.map(Number) ?? [];
  if (index < 1 || index > of) throw usage(`"${text}" is not a valid shard.`, 'Write it as 2/4: the second of four.');
  return { index, of };
}

function parseAttribute(given: string): [string, string] {
  const [, name, value = ''] = /^([^\s=]+)(?:=(.*))?$/s.exec(given) ?? [];
  if (!name) throw usage(`"${given}" is not a valid attribute.`, 'Write it as NAME=VALUE.');
  return [name, value];
}

export function runOptions(flags: Flags): RunOptions {
  const { sandbox, unsandboxed, workers } = flags;
  if (sandbox !== undefined && !BACKENDS.includes(sandbox)) {
    throw usage(`Unknown sandbox "${sandbox}".`, `Choose one of ${BACKENDS.join(', ')}.`);
  }
  if (sandbox && unsandboxed)
    throw usage('--sandbox and --unsandboxed cannot be used together.', 'Drop one of the two.');
  if (workers !== undefined && !(Number.isInteger(workers) && workers > 0)) {
    throw usage(`${workers} is not a valid number of workers.`, 'Give 1 or more.');
  }
  return {
    root: flags.root ?? '.',
    filters: flags.select ?? [],
    spec: flags.spec,
    conventions: flags.convention,
    attributes: flags.attribute && Object.fromEntries(flags.attribute.map(parseAttribute)),
    at: flags.at,
    base: flags.base,
    target: flags.target,
    frozen: flags.frozen,
    sandbox,
    unsandboxed,
    workers,
    shard: parseShard(flags.shard),
    ci: flags.ci ?? !['', '0', 'false', undefined].includes(process.env.CI),
  };
}
