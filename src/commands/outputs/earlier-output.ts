import { readFileSync, statSync } from 'node:fs';
import { PACKED } from '../../model/pack.ts';
import type { OutputKind } from './destinations.ts';

const OPENING_BYTES = 2048;

/** How the text of each reporter begins, in every release. */
const REPORT_OPENINGS = {
  json: /^\{\s*"(version": ?1,\s*"run|old": ?\{\s*"file": ?".*",\s*"run)": ?\{\s*"upheld":/,
  junit: /^<\?xml .*\s*<testsuites name="Upheld"/,
  sarif: /^\{[^]*?"driver": \{\s*"name": "Upheld"/,
  csv: /^id,title,status,reasons,findings,gate,/,
  markdown: /^## (\S+ )?Upheld: /,
  github: /^::\w+ title=Upheld::/,
  'in-toto': /^\{\s*"_type": "https:\/\/in-toto\.io\/Statement\/v1",[^]*\/test-result\/v0\.1",[^]*"configuration"/,
};

const BUNDLE_OPENING = /^\{\s*"venue": .*\s*"venue_identity"/;

async function isWorkbook(bytes: Buffer): Promise<boolean> {
  const { unzip } = await import('../../release/pack/archive.ts');
  const members = await unzip(bytes).catch(() => undefined);
  return /name="Requirements".*name="Checks".*name="Evidence"/.test(String(members?.get('xl/workbook.xml')));
}

/** Whether a file is one that Upheld wrote as an output of this kind. */
export async function isEarlierOutput(file: string, kind: OutputKind): Promise<boolean> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return false;
  const bytes = readFileSync(file);
  const opening = new TextDecoder().decode(bytes.subarray(0, OPENING_BYTES));
  const isZip = opening.startsWith('PK');
  if (kind === 'bundle') return BUNDLE_OPENING.test(opening);
  // A zip holds the names of its members uncompressed.
  if (kind === 'pack') return isZip && [PACKED.manifest, PACKED.dossier].every((name) => bytes.includes(name));
  return isZip ? isWorkbook(bytes) : Object.values(REPORT_OPENINGS).some((pattern) => pattern.test(opening));
}
