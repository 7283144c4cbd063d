import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { EmptyEvidence } from '../../proofs/evidence/empty/empty-evidence.ts';
import { createEvidence } from '../../proofs/evidence/evidence.ts';
import { UnresolvedValues } from '../../proofs/evidence/unresolved/unresolved-values.ts';
import { REPORTER_NAMES } from '../../outputs/reporters/reporters.ts';
import { corpus } from './machine.ts';
import { project, temporaryFolder } from './project.ts';

/** The readers over a temporary project, with a session that keeps all that they record. */
export function readersOn(files = {}, overrides = {}) {
  const { root, write } = project(files);
  const view = { root, scratch: temporaryFolder(), readOnly: [], hidden: [] };
  const recorded = { receipts: [], assertions: [], secrets: [], missing: [], present: [] };
  const stopWith = (details) => {
    throw Object.assign(new Error(details.message ?? details.stopped), details);
  };
  const session = {
    view,
    commit: null,
    secretRules: { redact: [], reveal: [] },
    swaps: {},
    unresolved: new UnresolvedValues((what) => recorded.missing.push(what)),
    empty: new EmptyEvidence(),
    intercept: (_path, value) => value,
    track: (_what, work) => work,
    receipt: (receipt) => recorded.receipts.push(receipt),
    assertion: (assertion) => recorded.assertions.push(assertion),
    secret: ({ value }) => recorded.secrets.includes(value) || recorded.secrets.push(value),
    missing: (what) => recorded.missing.push(what),
    missingAtEnd: () => undefined,
    present: (found, of) => recorded.present.push({ found, of }),
    stop: () => stopWith({ stopped: 'stop' }),
    stopBlocked: (resource) => stopWith({ stopped: 'blocked', resource }),
    stopError: (message, place) => stopWith({ stopped: 'error', message, ...place }),
    ...overrides,
  };
  return { evidence: createEvidence(session), root, write, view, ...recorded };
}

/** Flags that write every kind of report into a folder. */
export const reporterFlags = (folder) => REPORTER_NAMES.map((name) => `--reporter=${name}=${folder}/${name}`);

/** The text of all files below those folders. The search index is compressed. */
export const everythingIn = (root, ...folders) =>
  folders
    .flatMap((folder) => readdirSync(path.join(root, folder), { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(path.join(entry.parentPath, entry.name)))
    .map((bytes) => String(bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzipSync(bytes) : bytes))
    .join('\n');

/** The rows of a corpus's expected.tsv by column, each with its file's content. */
export function corpusRows(context, folder) {
  const table = readFileSync(corpus(context, folder, 'expected.tsv'), 'utf8').trim();
  const [header, ...rows] = table.split('\n').map((line) => line.split('\t'));
  return rows.map((cells) => ({
    ...Object.fromEntries(cells.map((cell, at) => [header[at], /^\d+$/.test(cell) ? Number(cell) : cell])),
    content: readFileSync(corpus(context, folder, cells[0])),
  }));
}
