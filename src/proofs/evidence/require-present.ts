import { isRecord } from './plain-data.ts';
import type { HelperContext } from './helper-context.ts';
import type { Evidence } from './readers.ts';

/** `false` and `0` are answers; a list or an object of blanks is not. */
function isBlank(value: unknown): boolean {
  if (value === undefined || value === null) return true;
  if (typeof value === 'object') return !(value instanceof Date) && Object.values(value).every(isBlank);
  return typeof value === 'string' && !/[^\s\p{Cf}]/u.test(value);
}

function fieldOf(value: unknown, name: string): unknown {
  if (typeof value !== 'object' || value === null) return undefined;
  const fields = value as Record<string, unknown>;
  if (Object.hasOwn(fields, name)) return fields[name];
  const parent = Object.keys(fields).find((key) => name.startsWith(`${key}.`));
  return parent === undefined ? undefined : fieldOf(fields[parent], name.slice(parent.length + 1));
}

/** What `>` leaves in Windows PowerShell when a command printed nothing, in hex: a UTF-16 mark, perhaps a line end. */
const NO_OUTPUT = /^fffe(0[ad]00)*$/;

const isBlankFile = (bytes: Uint8Array) =>
  bytes.length <= 4096 &&
  (isBlank(new TextDecoder().decode(bytes)) || NO_OUTPUT.test(Buffer.from(bytes).toString('hex')));

async function hasMember(archive: Evidence, name: string): Promise<boolean> {
  const files = name.includes('*') ? await archive.glob(name) : (await archive.exists(name)) ? [name] : [];
  for (const file of files) if (!isBlankFile(await archive.bytes(file))) return true;
  return false;
}

const isEvidence = (source: unknown): source is Evidence => isRecord(source) && typeof source.glob === 'function';

/**
 * Asserts each item that is there and records each absent or blank one as missing, for a count such as "7 of 10".
 * The items are fields (`run.started_at`) of parsed data, or files (`logs/*.txt`) of an archive or of `evidence`.
 * Resolves to the names that are missing.
 */
export async function requirePresent(
  t: Pick<HelperContext, 'expect' | 'missing' | 'present'>,
  source: unknown,
  names: readonly string[],
): Promise<string[]> {
  if (!Array.isArray(names) || names.length === 0) throw new TypeError('requirePresent() needs a list of names.');
  if (source instanceof Promise) throw new TypeError('requirePresent() was given a promise. Await the read first.');
  const required = new Set<string>(names);
  const absent: string[] = [];
  for (const name of required) {
    const there = isEvidence(source) ? await hasMember(source, name) : !isBlank(fieldOf(source, name));
    if (there) {
      t.expect(there, `${name} is present`).toBe(true);
    } else {
      t.missing(name);
      absent.push(name);
    }
  }
  t.present(required.size - absent.length, required.size);
  return absent;
}
