import { refuseEmpty } from '../empty/empty-evidence.ts';
import { LIMITS } from '../limits.ts';
import type { Reading } from '../reading.ts';
import { parse } from './json.ts';
import { linesOfList, splitLines } from './lines.ts';
import { Malformed, overLimit } from './malformed.ts';
import { namingCauses } from './parsers.ts';
import { isRecord } from '../plain-data.ts';

function recordsOf(text: string): { records: unknown[]; lines: number[] } {
  if (text.length > LIMITS.tableBytes) throw overLimit(LIMITS.tableBytes, 'bytes');
  const records: unknown[] = [];
  const lines: number[] = [];
  for (const [at, written] of splitLines(text).entries()) {
    if (!/\S/.test(written)) continue;
    if (lines.push(at + 1) > LIMITS.values) throw overLimit(LIMITS.values, 'records');
    try {
      records.push(namingCauses(written, parse));
    } catch (error) {
      if (!(error instanceof Malformed)) throw error;
      const isOneValue = records.length === 0 && /^\s*[{[]\s*$/.test(written);
      throw new Malformed(
        isOneValue ? 'spreads a value over several lines. Read it with evidence.json().' : error.message,
        at + 1,
      );
    }
  }
  // Taken for one record, a whole list would have none of the fields that a check looks for.
  if (records.length === 1 && Array.isArray(records[0]) && records[0].every(isRecord)) {
    throw new Malformed('holds one JSON list. Read it with evidence.json().', lines[0]);
  }
  return { records, lines };
}

export async function jsonLines(reading: Reading, name: string) {
  const { session, files, options } = reading;
  const file = await files.one(name);
  const label = files.store.label(file);
  const { records, lines } = reading.parseText(file, (await files.text(file)).text, recordsOf);
  if (records.length === 0) refuseEmpty(session, `records in ${label}`, options);
  reading.keepSecretsIn(file, records);
  session.parsedFrom?.(records, { file: label, size: lines.length, lines: () => linesOfList(lines, 1) });
  const value = session.intercept(label, records);
  if (Array.isArray(value)) await reading.validate(value, (at) => `${label}, record ${at + 1}`);
  return value;
}
