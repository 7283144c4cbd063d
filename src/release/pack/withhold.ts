import { isUtf8 } from 'node:buffer';
import { gunzipSync } from 'node:zlib';
import type { Document, Segment } from '../../model/document.ts';
import { escapeHtml } from '../../model/escape.ts';
import { REDACTED, redactor, spanFinder } from '../../model/redaction.ts';
import type { SiteData } from '../../model/site-data.ts';
import { LIMITS } from '../../proofs/evidence/limits.ts';
import { secretsInText } from '../../proofs/evidence/secrets.ts';
import { unzip } from './archive.ts';

export const HOLDS_SECRET = 'it holds a redacted value';
const UNSEARCHABLE = 'it cannot be searched for redacted values';

/** Redaction takes many times a text's size in memory, so a long one is searched in overlapping pieces. */
const [PIECE, OVERLAP] = [2 ** 20, 2 ** 14];
/** How PDF, xz, bzip2, Zstandard, 7z and RAR files start. Their text is compressed. */
const COMPRESSED = ['255044462d', 'fd377a585a00', '425a68', '28b52ffd', '377abcaf271c', '52617221'];

/** The fields that hold people's words. IDs, paths and states must stay as they are. */
const PROSE = new Set(
  'title text clauses note reason message hint action gap owner name label expected actual value missing covers blocked output body params anchor titleAnchor'.split(
    ' ',
  ),
);

const withMarkup = (secrets: string[]) =>
  secrets.flatMap((one) => [one, escapeHtml(one), one.replaceAll('&', '&#x26;').replaceAll('<', '&#x3C;')]);

/** A copy of a report, or of documents, in which no prose holds a secret. */
function masked<Data>(data: Data, secrets: string[]): Data {
  const redact = redactor(withMarkup(secrets));
  function walk(value: unknown, isProse: boolean, key = ''): unknown {
    if (typeof value === 'string') return isProse ? redact(value) : value;
    if (Array.isArray(value)) return value.map((item) => walk(item, isProse, key));
    if (!value || Object.getPrototypeOf(value) !== Object.prototype) return value;
    return Object.fromEntries(
      Object.entries(value).map(([name, item]) =>
        key === 'params' ? [name, walk(item, true, key)] : [name, walk(item, PROSE.has(name), name)],
      ),
    );
  }
  return walk(data, false) as Data;
}

/** A body is the sanitiser's own output, so every attribute is in double quotes. */
const TAG = /(<(?:[^>"]|"[^"]*")*>)/g;
const HEADING = /<h[1-6][^>]*? id="([^"]*)"[^>]*>(.*?)<\/h[1-6]>/gs;

/** Highlighting cuts a value up with tags, so the text is searched as it is read. The tags stay. */
function maskedAcrossTags(body: Segment[], find: ReturnType<typeof spanFinder>): Segment[] {
  const isText = (_: string, index: number) => index % 2 === 0;
  const pieces = body.map((segment) => (typeof segment === 'string' ? segment.split(TAG) : []));
  const text = pieces.flatMap((each) => each.filter(isText)).join('');
  const spans = find(text);
  if (spans.length === 0) return body;
  const shown = text.split('');
  for (const [start, end] of spans) shown.fill('', start, end)[start] = REDACTED;
  let next = 0;
  const rewritten = (piece: string, index: number) =>
    isText(piece, index) ? shown.slice(next, (next += piece.length)).join('') : piece;
  return body.map((segment, at) =>
    typeof segment === 'string' ? (pieces[at] ?? []).map(rewritten).join('') : segment,
  );
}

const lettersOf = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** An anchor that is made from a heading spells the heading's secret in a way of its own. */
export function secretAnchors(documents: Document[], secrets: string[]): string[] {
  if (secrets.length === 0) return [];
  const [inHeading, inAnchor] = [spanFinder(withMarkup(secrets)), spanFinder(secrets.map(lettersOf))];
  const headings = documents.flatMap(({ body, title, titleAnchor = '' }) => {
    const html = body.filter((segment) => typeof segment === 'string').join('');
    const inBody = [...html.matchAll(HEADING)].map(([, anchor = '', words = '']) => ({
      anchor,
      words: words.replace(TAG, ''),
    }));
    return [{ anchor: titleAnchor, words: title }, ...inBody];
  });
  return headings
    .filter(({ anchor, words }) => inHeading(words).length > 0 && inAnchor(lettersOf(anchor)).length > 0)
    .map(({ anchor }) => anchor);
}

/** What a site is made from, without secrets. An address that holds one is dropped, since masked it leads nowhere. */
export function maskedSite(data: SiteData, secrets: string[]): SiteData {
  if (secrets.length === 0) return data;
  const find = spanFinder(withMarkup(secrets));
  const isClean = (text: string) => find(text).length === 0;
  const { url, repository, links, ...config } = data.config;
  const { report, documents, title } = masked(
    { report: data.report, documents: data.documents, title: data.title },
    secrets,
  );
  return {
    ...{ ...data, report, title },
    documents: documents.map((one) => ({ ...one, body: maskedAcrossTags(one.body, find) })),
    config: {
      ...config,
      ...(url && isClean(url) && { url }),
      ...(repository && isClean(repository) && { repository }),
      ...(links && { links: links.filter(({ label, href }) => isClean(label) && isClean(href)) }),
    },
  };
}

/** A test report escapes the quotes around a key, or gives the key as a property's name. */
const unescaped = (text: string) =>
  text
    .replace(/&(quot|#34|#x22);/g, '"')
    .replace(/&(apos|#39|#x27);/g, "'")
    .replace(/\b(?:name|key)="([^"]*)"\s+value=/g, '$1=');

function* readingsOf(bytes: Buffer): Generator<string> {
  yield bytes.toString();
  if (!isUtf8(bytes)) yield bytes.toString('latin1');
  // From the second byte, big-endian text reads as little-endian.
  if (bytes.includes(0))
    yield* [bytes.toString('utf16le'), Buffer.concat([bytes.subarray(1), Buffer.of(0)]).toString('utf16le')];
}

/** Gives why a file must be left out, if it must. `keys` finds values that no check has met. */
export function secretScanner(secrets: string[]): (bytes: Buffer, keys?: string[]) => Promise<string | undefined> {
  const redact = redactor(withMarkup(secrets));
  const holdsOne = (text: string) => redact(text) !== text;

  async function scan(bytes: Buffer, keys: string[], depth: number): Promise<string | undefined> {
    for (let start = 0; start < bytes.length; start += PIECE) {
      for (const text of readingsOf(bytes.subarray(start, start + PIECE + OVERLAP))) {
        const plain = unescaped(text);
        if (holdsOne(text) || (plain !== text && holdsOne(plain))) return HOLDS_SECRET;
        if ((await secretsInText(plain, keys)).some((found) => found.trim())) return HOLDS_SECRET;
      }
    }
    const opening = bytes.toString('hex', 0, 6);
    const isZip = opening.startsWith('504b0304');
    if (COMPRESSED.some((mark) => opening.startsWith(mark))) return UNSEARCHABLE;
    if (!isZip && !opening.startsWith('1f8b')) return undefined;
    if (depth === LIMITS.archiveDepth) return UNSEARCHABLE;
    const inside = isZip ? (await unzip(bytes)).values() : [gunzipSync(bytes, { maxOutputLength: LIMITS.fileBytes })];
    for (const member of inside) {
      const reason = await scan(member, keys, depth + 1);
      if (reason) return reason;
    }
    return undefined;
  }
  return async (bytes, keys = []) =>
    secrets.length + keys.length > 0 ? scan(bytes, keys, 0).catch(() => UNSEARCHABLE) : undefined;
}
