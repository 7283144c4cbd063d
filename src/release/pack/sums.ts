import { fileFault, type Members, PACKED, type PackFault } from '../../model/pack.ts';
import { sha256 } from '../../platform/project-files.ts';

const isSummed = (name: string) => name !== PACKED.sums && name !== PACKED.signature;

/** As `sha256sum` writes them. */
export const formatSums = (members: Members): string =>
  [...members]
    .filter(([name]) => isSummed(name))
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, bytes]) => `${sha256(bytes)}  ${name}\n`)
    .join('');

/** Each member that the sums do not vouch for, and each that they list in vain. */
export function sumFaults(members: Members): PackFault[] {
  const sums = members.get(PACKED.sums);
  if (!sums) return [fileFault('missing', PACKED.sums)];
  const faults: PackFault[] = [];
  const listed = new Set<string>();
  for (const [index, line] of sums.toString().split('\n').entries()) {
    const [, digest, written = ''] = /^([0-9a-f]{64}) [ *](?:\.\/)?([^\r]+)\r?$/.exec(line) ?? [];
    const name = written.normalize('NFC');
    const bytes = members.get(name);
    listed.add(name);
    if (!digest && line) faults.push(fileFault('changed', PACKED.sums, `has no sum in line ${index + 1}`));
    else if (digest && !bytes) faults.push(fileFault('missing', name));
    else if (bytes && sha256(bytes) !== digest) faults.push(fileFault('changed', name, 'has changed'));
  }
  const extra = [...members.keys()].filter((name) => isSummed(name) && !listed.has(name));
  return [...faults, ...extra.map((name) => fileFault('extra', name, `is extra: ${PACKED.sums} does not list it`))];
}
