import type { Config } from '../../model/config.ts';
import { findFiles } from '../../platform/project-files.ts';
import { digestOf, packageFiles } from './package-files.ts';

/** Of a project's checks, helpers, schemas and controls: the same in its own folder and wherever it is a standard. */
export function proofDigest(home: string, { checks, proofs }: Pick<Config, 'checks' | 'proofs'>): string {
  const named = new Set([...findFiles(home, checks), ...findFiles(home, proofs)]);
  const tops = new Set([...named].map((file) => file.replace(/(?<=\/).*/s, '')));
  const regular = [...tops].sort().flatMap((top) => (top.endsWith('/') ? packageFiles(home, top) : top));
  return digestOf(
    home,
    regular.filter((file) => named.has(file)),
  );
}
