import { DEFAULT_TIMEOUT_MS, type Finished, type RunVariant, type WorkerSetup } from '../../model/worker-protocol.ts';
import { createContext } from './context.ts';
import { unlessDenied } from './denial.ts';
import { watchLeftovers } from './leftovers.ts';
import type { LoadedCheck } from './load-check-file.ts';
import { type HostLink, Session } from './session.ts';
import { layStandIns } from './stand-ins.ts';
import { inputsOf } from './standard-check.ts';

/** How long a timer or a read that a check left behind may take to show what it does. */
const GRACE_MS = 1000;

export async function runCheck(
  check: LoadedCheck,
  variant: RunVariant,
  setup: WorkerSetup,
  { onStart, ...host }: HostLink & { onStart(session: Session): void },
): Promise<Finished & { spent: boolean }> {
  const { declared, body, target, home } = check;
  const { params, swaps } = inputsOf(setup, home, variant);
  const standIns = layStandIns({ swaps, files: variant.files }, setup.view.scratch);
  const session = new Session(setup, check, { ...variant, swaps: standIns.swaps }, host);
  const { places, tracer, surveyor } = session;
  const ofTarget =
    target === undefined ? undefined : { name: target, params: structuredClone(setup.targets[target] ?? {}) };
  const context = createContext(session, ofTarget, params);
  const start = Date.now();
  const deadline = start + (declared.options.timeout ?? DEFAULT_TIMEOUT_MS);
  const leftovers = watchLeftovers();

  onStart(session);
  try {
    session.complete(await unlessDenied(body(context)));
  } catch (thrown) {
    session.abort(thrown);
  }
  let untidy = false;
  for (const cleanup of session.cleanups.reverse()) {
    try {
      await cleanup();
    } catch {
      untidy = true;
    }
  }
  const running = await leftovers(Math.min(GRACE_MS, (deadline - Date.now()) / 2));
  session.subjects.close();
  standIns.remove();
  const halfway = (Date.now() + deadline) / 2;
  const secretValues = session.secrets.list().map(({ value }) => value);
  const excerpts = await places?.settle(secretValues, halfway);
  return {
    observation: session.observation(excerpts),
    secrets: session.secrets.list(),
    pageText: session.pageText,
    mutations: tracer?.mutations(secretValues),
    ...(surveyor && {
      survey: surveyor.finish(session.subjects.names()),
      failedCalls: [...surveyor.failedCalls],
      ms: Date.now() - start,
    }),
    spent: running || untidy,
  };
}
