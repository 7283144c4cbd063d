import type { Mutation, RunVariant } from '../../../model/worker-protocol.ts';

/** Evidence on which to run both versions of a check. Its paths are those that the old one uses. */
export interface Trial extends Pick<RunVariant, 'mutations' | 'files' | 'swaps'> {
  /** Such as "when `tls.min` is 1.1 in tls.json". */
  when: string;
}

const LONGEST_VALUE = 60;

function describe({ keys, kind, to, secret }: Mutation): string {
  const place = keys.map((key, index) => (/^\d+$/.test(key) ? `[${key}]` : index > 0 ? `.${key}` : key)).join('');
  const subject = place ? `\`${place}\`` : 'the whole content';
  if (kind === 'drop') return `${subject} is absent`;
  if (kind === 'resize') return `${subject} has the length ${to}`;
  if (kind === 'empty') return `${subject} is empty`;
  const value = JSON.stringify(to);
  if (secret || value.length > LONGEST_VALUE) return `${subject} has another value`;
  return `${subject} ${kind === 'fill' ? 'also holds' : 'is'} ${value}`;
}

export function trialOf(...mutations: Mutation[]): Trial {
  const parts = mutations.map((one, index) =>
    one.path === mutations[index + 1]?.path ? describe(one) : `${describe(one)} in ${one.path}`,
  );
  return { mutations, when: `when ${parts.join(' and ')}` };
}

/** The same trial for a check that reads the moved files under their new names. */
export function afterMoves({ mutations, files, swaps }: Trial, moves: Map<string, string>): RunVariant {
  const moved = (file: string) => moves.get(file) ?? file;
  const renamed = <T>(byFile: Record<string, T> = {}) =>
    Object.fromEntries(Object.entries(byFile).map(([file, value]) => [moved(file), value]));
  return {
    mutations: mutations?.map((one) => ({ ...one, path: moved(one.path) })),
    files: renamed(files),
    swaps: renamed(swaps),
  };
}
