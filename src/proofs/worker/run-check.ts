import { DEFAULT_TIMEOUT_MS, type Finished, type RunVariant, type WorkerSetup } from '../../model/worker-protocol.ts';
import { createContext } from './context.ts';
import { unlessDenied } from './denial.ts';
import { watchLeftovers } from './leftovers.ts';
import type { LoadedCheck } from './load-check-file.ts';
import { overlaidSwaps } from './modules/overlay.ts';
import { createTracer, mutate } from './mutation.ts';
import { PlaceFinder } from './places/place-finder.ts';
import { Session } from './session.ts';
import { inHome, inputsOf } from './standard-check.ts';

/** How long a timer or a read that a check left behind may take to show what it does. */
const GRACE_MS = 1000;

interface RunHooks {
  tracked: Session['tracked'];
  onStart(session: Session): void;
  onFirstFailure(soFar: Finished): void;
}

export async function runCheck(
  { declared: { requirements, name, options }, body, target, home }: LoadedCheck,
  variant: RunVariant,
  setup: WorkerSetup,
  { tracked, onStart, onFirstFailure }: RunHooks,
): Promise<Finished & { spent: boolean }> {
  const { trace, mutation, locate } = variant;
  const { params, swaps } = inputsOf(setup, home, variant);
  const tracer = trace && createTracer();
  const intercept = tracer?.intercept ?? ((path, value) => (path === mutation?.path ? mutate(value, mutation) : value));
  // A check with needs is not run again to find its places, so it finds what it can as it goes.
  const findsPlaces = locate ?? !!options.needs?.length;
  const places = findsPlaces ? new PlaceFinder(setup.view.root, !!locate) : undefined;
  const session = new Session({
    setup,
    needs: options.needs ?? [],
    allowEmpty: options.allowEmpty,
    swaps: overlaidSwaps(setup, { requirements, name, target }, swaps),
    proofPath: (file) => inHome(home, file),
    intercept,
    tracked,
    places,
    onFirstFailure,
  });
  let pageText: string | undefined;
  const context = createContext(session, {
    target: target === undefined ? undefined : { name: target, params: structuredClone(setup.targets[target] ?? {}) },
    params,
    onArguments: tracer?.onArguments,
    onPageText: (text) => (pageText = `${pageText ?? ''}\n${text}`),
  });
  const deadline = Date.now() + (options.timeout ?? DEFAULT_TIMEOUT_MS);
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
  const halfway = (Date.now() + deadline) / 2;
  const secretValues = session.secrets.list().map(({ value }) => value);
  const excerpts = await places?.settle(secretValues, halfway);
  return {
    observation: session.observation(excerpts),
    secrets: session.secrets.list(),
    pageText,
    mutations: tracer?.mutations(),
    spent: running || untidy,
  };
}
