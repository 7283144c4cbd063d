import { LIMITS } from '../limits.ts';
import type { Scan } from '../readers.ts';
import type { Reading } from '../reading.ts';
import { keyedXml } from '../secrets.ts';
import { Lacking, overLimit } from './malformed.ts';
import { decoding, linesIn, parsers } from './parsers.ts';
import { watchUndecided } from './sarif/undecided.ts';

// What scanners and build tools write, each brought to one shape.

async function textOf(bytes: Uint8Array, lacking: string): Promise<string> {
  if (bytes.length > LIMITS.textBytes) throw overLimit(LIMITS.textBytes, 'bytes');
  const text = (await decoding()).decodeText(bytes);
  if (!/\S/.test(text)) throw new Lacking(lacking);
  return text;
}

/** The file's own data is searched for secrets too, since the shaped value has lost the names of its keys. */
async function fromJson(reading: Reading, file: string, lacking: string, shape: (data: unknown) => unknown) {
  const label = reading.files.store.label(file);
  const value = await reading.parseBytes(file, async (bytes) => {
    const text = await textOf(bytes, lacking);
    const data = (await parsers.json())(text);
    reading.session.parsedFrom?.(data, { file: label, size: bytes.length, lines: () => linesIn.json(text) });
    reading.keepSecretsIn(file, data);
    const shaped = shape(data);
    reading.keepSecretsIn(file, shaped);
    return shaped;
  });
  return reading.deliver(label, value);
}

export async function sarif(reading: Reading, name: string) {
  const { session, files } = reading;
  const file = await files.one(name);
  const { scanOf } = await import('./sarif/log.ts');
  const scan = await fromJson(reading, file, 'a run of a scanner', (log) => scanOf(log, session.view.root));
  watchUndecided(session, scan as Scan, files.store.label(file));
  return scan;
}

export async function sbom(reading: Reading, name: string) {
  const file = await reading.files.one(name);
  return fromJson(reading, file, 'packages', (await import('./sbom.ts')).sbomOf);
}

export async function xml(reading: Reading, name: string) {
  const file = await reading.files.one(name);
  const label = reading.files.store.label(file);
  const { parseXml, linesInXml } = await import('./xml.bundle.ts');
  const value = await reading.parseBytes(file, async (bytes) => {
    const { root } = parseXml(bytes);
    reading.session.parsedFrom?.(root, { file: label, size: bytes.length, lines: () => linesInXml(bytes) });
    reading.keepSecretsIn(file, keyedXml(root));
    return root;
  });
  return reading.deliver(label, value);
}

/** In any encoding, `<` comes before the first letter of XML. */
const isXml = (bytes: Uint8Array) => /^[^a-z#]*</i.test(Buffer.from(bytes.subarray(0, 1024)).toString('latin1'));

export async function coverage(reading: Reading, name: string) {
  const file = await reading.files.one(name);
  const { coverageOf } = await import('./coverage/tally.ts');
  const value = await reading.parseBytes(file, async (bytes) => {
    if (isXml(bytes)) return coverageOf((await import('./coverage/xml-report.ts')).xmlRecords(bytes));
    return coverageOf((await import('./coverage/lcov.ts')).lcovRecords(await textOf(bytes, 'measured lines')));
  });
  return reading.deliver(reading.files.store.label(file), value);
}
