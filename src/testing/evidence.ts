import { createEvidence } from '../evidence/evidence.ts';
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
    redactKeys: [],
    swaps: {},
    intercept: (_path, value) => value,
    track: (_what, work) => work,
    receipt: (receipt) => recorded.receipts.push(receipt),
    assertion: (assertion) => recorded.assertions.push(assertion),
    secret: (value) => recorded.secrets.push(value),
    missing: (what) => recorded.missing.push(what),
    present: (found, of) => recorded.present.push({ found, of }),
    stop: () => stopWith({ stopped: 'stop' }),
    stopBlocked: (resource) => stopWith({ stopped: 'blocked', resource }),
    stopError: (message, place) => stopWith({ stopped: 'error', message, ...place }),
    ...overrides,
  };
  return { evidence: createEvidence(session), root, write, view, ...recorded };
}
