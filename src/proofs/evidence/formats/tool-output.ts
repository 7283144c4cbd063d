import { LIMITS } from '../limits.ts';
import type { ParsedFile } from '../places/origin.ts';
import { keyedXml } from '../secrets.ts';
import { Lacking, overLimit } from './malformed.ts';
import { decoding, linesIn, parsers } from './parsers.ts';

/** `learn` is shown the file's own data, under its own key names, so that its secrets are known. */
export type ToolParser = (
  bytes: Uint8Array,
  learn: (data: () => unknown) => void,
  root: string,
  placed: (data: unknown, lines: ParsedFile['lines']) => void,
) => Promise<unknown>;

async function textOf(bytes: Uint8Array, lacking: string): Promise<string> {
  if (bytes.length > LIMITS.textBytes) throw overLimit(LIMITS.textBytes, 'bytes');
  const text = (await decoding()).decodeText(bytes);
  if (!/\S/.test(text)) throw new Lacking(lacking);
  return text;
}

const fromJson =
  (lacking: string, load: () => Promise<(data: unknown, root: string) => unknown>): ToolParser =>
  async (bytes, learn, root, placed) => {
    const text = await textOf(bytes, lacking);
    const data = (await parsers.json())(text);
    placed(data, () => linesIn.json(text));
    learn(() => data);
    const value = (await load())(data, root);
    learn(() => value);
    return value;
  };

/** In any encoding, `<` comes before the first letter of XML. */
const isXml = (bytes: Uint8Array) => /^[^a-z#]*</i.test(Buffer.from(bytes.subarray(0, 1024)).toString('latin1'));

/** What scanners and build tools write, each brought to one shape. */
export const toolParsers = {
  async xml(bytes, learn, _root, placed) {
    const { parseXml, linesInXml } = await import('./xml.bundle.ts');
    const { root } = parseXml(bytes);
    placed(root, () => linesInXml(bytes));
    learn(() => keyedXml(root));
    return root;
  },
  sarif: fromJson('a run of a scanner', async () => (await import('./sarif/log.ts')).scanOf),
  sbom: fromJson('packages', async () => (await import('./sbom.ts')).sbomOf),
  async coverage(bytes) {
    const { coverageOf } = await import('./coverage/tally.ts');
    if (isXml(bytes)) return coverageOf((await import('./coverage/xml-report.ts')).xmlRecords(bytes));
    return coverageOf((await import('./coverage/lcov.ts')).lcovRecords(await textOf(bytes, 'measured lines')));
  },
} satisfies Record<string, ToolParser>;
