import type { Assertion } from '../model/check.ts';
import { DEFAULT_TIMEOUT_MS, type Finished, type RunVariant, type WorkerSetup } from '../model/worker-protocol.ts';
import { createContext } from './context.ts';
import { watchLeftovers } from './leftovers.ts';
import type { LoadedCheck } from './load-check-file.ts';
import { createTracer, mutate } from './mutation.ts';
import { Session } from './session.ts';

/** How long a timer or a read that a check left behind may take to show what it does. */
const GRACE_MS = 1000;

interface Hooks {
  onStart(session: Session): void;
  onFirstFailure(assertion: Assertion, secrets: string[]): void;
}

export async function runCheck(
  { declared: { options }, body }: LoadedCheck,
  { swaps = {}, trace, mutation }: RunVariant,
  setup: WorkerSetup,
  { onStart, onFirstFailure }: Hooks,
): Promise<Finished & { spent: boolean }> {
  const tracer = trace && createTracer();
  const intercept = tracer?.intercept ?? ((path, value) => (path === mutation?.path ? mutate(value, mutation) : value));
  const session = new Session({ setup, needs: options.needs ?? [], swaps, intercept, onFirstFailure });
  let pageText: string | undefined;
  const context = createContext(session, {
    onArguments: tracer?.onArguments,
    onPageText: (text) => (pageText = `${pageText ?? ''}\n${text}`),
  });
  const deadline = Date.now() + (options.timeout ?? DEFAULT_TIMEOUT_MS);
  const leftovers = watchLeftovers();

  onStart(session);
  try {
    session.complete(await body(context));
  } catch (thrown) {
    session.threw(thrown);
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
  return {
    observation: session.observation(),
    secrets: [...session.secrets],
    pageText,
    mutations: tracer?.mutations(),
    spent: running || untidy,
  };
}
