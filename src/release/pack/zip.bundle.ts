import { zipSync } from 'fflate';
import type { Members } from '../../model/pack.ts';

const UNIX = 3;
const REGULAR_FILE = 0o100000;

export function zipMembers(members: Members, executable: Set<string>, mtime: string): Uint8Array {
  const modeOf = (name: string) => REGULAR_FILE | (executable.has(name) ? 0o755 : 0o644);
  return zipSync(
    Object.fromEntries(
      [...members].map(([name, bytes]) => [name, [bytes, { os: UNIX, attrs: modeOf(name) * 2 ** 16, mtime }]]),
    ),
  );
}
