import { isUtf8 } from 'node:buffer';
import { gunzipSync } from 'node:zlib';
import type { Secret, SecretRules } from '../../model/secret.ts';
import { LIMITS } from '../../proofs/evidence/limits.ts';
import { secretsInFile } from '../../proofs/evidence/secrets.ts';
import { isCode, secretsInSource } from '../../proofs/secrets/in-source.ts';
import { anywhereFinder } from '../../proofs/secrets/known-values.ts';
import { tokensIn } from '../../proofs/secrets/tokens.ts';
import { withoutRevealed } from '../../proofs/secrets/values.ts';
import { unzip } from './archive.ts';
import { withMarkup } from './withhold.ts';

const HOLDS_SECRET = 'it holds a redacted value';
const UNSEARCHABLE = 'it cannot be searched for redacted values';

/** Redaction takes many times a text's size in memory, so a long one is searched in overlapping pieces. */
const PIECE = 2 ** 20;
const OVERLAP = 2 ** 14;
/** How PDF, xz, bzip2, Zstandard, 7z and RAR files start. Their text is compressed. */
const COMPRESSED = ['255044462d', 'fd377a585a00', '425a68', '28b52ffd', '377abcaf271c', '52617221'];

/**
 * How a file is searched. In a `document`, only for the values of named keys, since the default never alters a spec.
 * In a `record` such as the lock, for every secret of the run. In `data`, also for those that no check has met.
 */
export type Search = 'document' | 'record' | 'data';

/** Gives why a file must be left out, if it must. */
export type SecretScan = (file: string, bytes: Buffer, search: Search) => Promise<string | undefined>;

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

async function reasonIn(
  bytes: Buffer,
  holdsSecret: (text: string) => Promise<boolean>,
  depth = 0,
): Promise<string | undefined> {
  // Data is parsed whole where it can be, since a piece of a table has no header.
  const piece = LIMITS.tableBytes;
  for (let start = 0; start < bytes.length; start += piece) {
    for (const text of readingsOf(bytes.subarray(start, start + piece + OVERLAP))) {
      if (await holdsSecret(text)) return HOLDS_SECRET;
    }
  }
  const opening = bytes.toString('hex', 0, 6);
  const isZip = opening.startsWith('504b0304');
  if (COMPRESSED.some((mark) => opening.startsWith(mark))) return UNSEARCHABLE;
  if (!isZip && !opening.startsWith('1f8b')) return undefined;
  if (depth === LIMITS.archiveDepth) return UNSEARCHABLE;
  const inside = isZip ? (await unzip(bytes)).values() : [gunzipSync(bytes, { maxOutputLength: LIMITS.fileBytes })];
  let reason: string | undefined;
  for (const member of inside) {
    reason = (await reasonIn(member, holdsSecret, depth + 1)) ?? reason;
    if (reason === HOLDS_SECRET) break;
  }
  return reason;
}

/** Whether a text holds one of these secrets, also as markup spells it. */
export function holderOf(secrets: Secret[]): (text: string) => boolean {
  const find = anywhereFinder(secrets.flatMap((one) => withMarkup([one.value]).map((value) => ({ ...one, value }))));
  return (text) => {
    for (let start = 0; start < text.length; start += PIECE) {
      if (find(text.slice(start, start + PIECE + OVERLAP)).length > 0) return true;
    }
    return false;
  };
}

export function secretScanner(secrets: Secret[], rules: SecretRules): SecretScan {
  const named = secrets.filter(({ origin }) => origin === 'named');
  const holdsNamed = holderOf(named);
  const holdsAny = holderOf(secrets);

  async function showsSecret(file: string, text: string): Promise<boolean> {
    const found = isCode(file)
      ? secretsInSource(text, rules)
      : [...(await secretsInFile(text, rules)), ...tokensIn(text)];
    const kept = withoutRevealed(
      found,
      [...secrets, ...found].filter(({ origin }) => origin === 'revealed'),
    );
    return kept.some(({ origin, value }) => origin !== 'revealed' && value.trim());
  }

  return async (file, bytes, search) => {
    const isDocument = search === 'document';
    const knowsSecrets = isDocument ? named.length > 0 : secrets.some(({ origin }) => origin !== 'revealed');
    if (!knowsSecrets && search !== 'data') return undefined;
    async function holdsSecret(text: string): Promise<boolean> {
      for (const reading of new Set([text.replace(/^\ufeff/, ''), unescaped(text)])) {
        if ((isDocument ? holdsNamed : holdsAny)(reading)) return true;
        if (search === 'data' && (await showsSecret(file, reading))) return true;
      }
      return false;
    }
    const reason = await reasonIn(bytes, holdsSecret).catch(() => UNSEARCHABLE);
    // A project with no sign of a secret may hand over a PDF.
    return reason === UNSEARCHABLE && !knowsSecrets && rules.redact.length === 0 ? undefined : reason;
  };
}
