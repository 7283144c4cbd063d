import path from 'node:path';
import { memoize } from '../../../model/memoize.ts';
import type { Proof } from '../../../model/proof.ts';
import { isInstalled } from '../../../model/standard.ts';
import { asProjectPaths } from '../../runner/check-files.ts';
import { dataPart, type Part } from './modules.ts';
import { type CodeProof, fingerprintOf, type Side } from './side.ts';

const REFERENCE = /\$ref["']?\s*:\s*["']?([^#"'\s,}]+)/g;

export interface WholeProof {
  proof: Proof;
  /** The files of its proof that it does not import: schemas, controls, scripts and lists. */
  data: string[];
}

/** Completes proofs with the files that they read or run, and with the schemas that those refer to. */
export function dataReader(side: Side) {
  const read = memoize(async (file: string) => {
    await side.fetch([file]);
    const content = side.read(file);
    const references = typeof content === 'string' ? [...content.matchAll(REFERENCE)] : [];
    const refers = references.flatMap(([, to = '']) => asProjectPaths(path.posix.join(path.posix.dirname(file), to)));
    return content === undefined ? undefined : { part: dataPart(file, content), refers };
  });

  return async ({ spelt, controls, ...proof }: CodeProof, seenInRuns: string[]): Promise<WholeProof> => {
    const files = new Set([...spelt, ...controls, ...seenInRuns]);
    const found: Part[] = [];
    for (const file of files) {
      // A package is held by its digest in the lock. A check that reads check files takes them as evidence.
      if (isInstalled(file) || side.isCheckFile(file) || proof.parts.some((part) => part.file === file)) continue;
      const { part, refers = [] } = (await read(file)) ?? {};
      if (part) found.push(part);
      if (!controls.includes(file)) for (const other of refers) files.add(other);
    }
    found.sort((a, b) => (a.file < b.file ? -1 : 1));
    const parts = [...proof.parts, ...found];
    return {
      proof: { ...proof, parts, fingerprint: fingerprintOf(proof.file, parts) },
      data: found.map(({ file }) => file),
    };
  };
}
