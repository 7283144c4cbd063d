import { writeSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { messageOf } from '../../model/diagnostic.ts';
import { redactor } from '../../model/redaction.ts';
import type { TrackedEntry } from '../../model/sandbox.ts';
import type { WorkerReply, WorkerRequest, WorkerSetup } from '../../model/worker-protocol.ts';
import { secretsInVariables } from '../secrets/rules.ts';
import { globalsChanged } from './globals.ts';
import { surroundingsOf, watchLeftovers } from './leftovers.ts';
import { createLoader, type LoadedCheck } from './load-check-file.ts';
import { runCheck } from './run-check.ts';
import type { Session } from './session.ts';
import { placeOf } from './stack.ts';
import { recordThrown } from './thrown.ts';

const LOAD_GRACE_MS = 200;

const write = process.stdout.write.bind(process.stdout);
const { stringify, parse } = JSON;
let session: Session | undefined;
let strayError: unknown;
let onTracked: ((files: TrackedEntry[] | undefined) => void) | undefined;

/** Hands what checks print, and what they throw outside their own call, to the check that is running. */
function captureProcess(): void {
  for (const stream of [process.stdout, process.stderr]) {
    stream.write = (chunk: string | Uint8Array, ...rest: unknown[]) => {
      session?.printed(typeof chunk === 'string' ? chunk : Buffer.from(chunk).toString());
      rest.find((argument) => typeof argument === 'function')?.();
      return true;
    };
  }
  const onStray = (thrown: unknown) => (session ? recordThrown(session, thrown) : (strayError ??= thrown));
  process.on('uncaughtException', onStray).on('unhandledRejection', onStray);
}

function createWorker(setup: WorkerSetup) {
  const load = createLoader(setup);
  const redact = redactor(secretsInVariables(setup.secretVariables).map(({ value }) => value));
  let loaded: ReturnType<typeof load> | undefined;
  const pristine = surroundingsOf();
  let surroundings = pristine;

  // The leading line break ends whatever a check wrote straight to the descriptor.
  const reply = (message: WorkerReply) =>
    new Promise((resolve) => write(`\n${setup.token}${stringify(message)}\n`, resolve));

  let trackedFiles: Promise<TrackedEntry[] | undefined> | undefined;
  const tracked = () =>
    (trackedFiles ??= new Promise((resolve) => {
      onTracked = resolve;
      void reply({ type: 'ask-tracked' });
    }));

  async function loadFile(file: string, target?: string): Promise<WorkerReply> {
    session = undefined;
    const leftovers = watchLeftovers();
    const { checks, evaluate, links, newImports } = (loaded = load(file, target));
    const traced = () => setup.overlay && { links: links() };
    try {
      await evaluate();
      const running = await leftovers(LOAD_GRACE_MS);
      surroundings = surroundingsOf();
      const spent = running || surroundings !== pristine || globalsChanged();
      // A check declared from a timer or an unawaited promise would otherwise be lost without a word.
      if (strayError !== undefined) throw strayError;
      return {
        type: 'loaded',
        checks: checks.map(({ declared }) => declared),
        imports: newImports(),
        spent,
        ...traced(),
      };
    } catch (thrown) {
      const place = placeOf(setup.view.root, thrown);
      const [message = ''] = redact(messageOf(thrown)).split('\n');
      const failure = { message: message.trim().slice(0, 1000), file, ...place };
      return { type: 'load-failed', ...failure, imports: newImports(), ...traced() };
    }
  }

  return async (request: WorkerRequest) => {
    if (request.type === 'tracked') return undefined;
    if (request.type === 'setup') return reply({ type: 'ready' });
    if (request.type === 'load') return reply(await loadFile(request.file, request.target));
    for (const index of request.indexes) {
      const finished = await runCheck(loaded?.checks[index] as LoadedCheck, request.variant, setup, {
        tracked,
        onStart: (started) => (session = started),
        onFirstFailure: (soFar) => void reply({ type: 'failing', ...soFar }),
      });
      const spent = finished.spent || surroundingsOf() !== surroundings;
      const imports = loaded?.newImports() ?? [];
      await reply({
        type: 'finished',
        ...finished,
        ...(imports.length > 0 && { imports }),
        // The next file must not meet a changed global. The rest of this one may.
        ...(index === request.indexes.at(-1) && globalsChanged() && { marked: true }),
        spent,
      });
      if (spent) break;
    }
    return undefined;
  };
}

captureProcess();
Error.stackTraceLimit = 20;
let handle: ReturnType<typeof createWorker> | undefined;
const lines = createInterface({ input: process.stdin }).on('close', () => process.exit());
// The loop below is busy with the check that waits for this answer.
lines.on('line', (line) => {
  const request = onTracked && (parse(line) as WorkerRequest);
  if (request?.type === 'tracked') onTracked?.(request.files);
});
try {
  for await (const line of lines) {
    const request = parse(line) as WorkerRequest;
    if (request.type === 'setup') handle = createWorker(request.setup);
    await handle?.(request);
  }
} catch (error) {
  writeSync(2, messageOf(error));
  process.exit(1);
}
