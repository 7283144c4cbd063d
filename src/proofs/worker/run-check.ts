import { DEFAULT_TIMEOUT_MS, type Finished, type RunVariant, type WorkerSetup } from '../../model/worker-protocol.ts';
import { createContext } from './context.ts';
import { unlessDenied } from './denial.ts';
import { watchLeftovers } from './leftovers.ts';
import type { LoadedCheck } from './load-check-file.ts';
import { mutate } from './mutation/mutate.ts';
import { createTracer } from './mutation/tracer.ts';
import { PlaceFinder } from './places/place-finder.ts';
import { UsedProof } from './proof/used-proof.ts';
import { Session } from './session.ts';
import { layStandIns } from './stand-ins.ts';
import { inHome, inputsOf } from './standard-check.ts';
import { Surveyor } from './survey/surveyor.ts';

/** How long a timer or a read that a check left behind may take to show what it does. */
const GRACE_MS = 1000;

interface RunHooks {
  tracked: Session['tracked'];
  onStart(session: Session): void;
  onFirstFailure(soFar: Finished): void;
}

export async function runCheck(
  { declared: { options }, body, target, home, file, imports, declaredBy }: LoadedCheck,
  variant: RunVariant,
  setup: WorkerSetup,
  { tracked, onStart, onFirstFailure }: RunHooks,
): Promise<Finished & { spent: boolean }> {
  const { trace, mutations = [], locate, survey } = variant;
  const { params, swaps } = inputsOf(setup, home, variant);
  const standIns = layStandIns({ swaps, files: variant.files }, setup.view.scratch);
  const tracer = trace && createTracer(setup.view.root, trace === true ? undefined : trace);
  const surveyor = survey && new Surveyor(setup.view, survey === 'whole');
  function intercept(path: string, parsed: unknown): unknown {
    surveyor?.parsed(path, parsed);
    const changed = mutations.reduce((value, one) => (one.path === path ? mutate(value, one) : value), parsed);
    return tracer ? tracer.watch(path, changed) : changed;
  }
  const proof = new UsedProof(setup, file, imports);
  proof.sawCalls(declaredBy);
  // A check with needs is not run again to find its places, so it finds what it can as it goes.
  const findsPlaces = locate ?? (!!options.needs?.length && !survey);
  const places = findsPlaces ? new PlaceFinder(setup.view.root, !!locate) : undefined;
  const session = new Session({
    setup,
    check: options,
    variant,
    swaps: standIns.swaps,
    proof,
    surveyor,
    tracer,
    proofPath: (file) => inHome(home, file),
    intercept,
    tracked,
    places,
    onFirstFailure,
  });
  const ofTarget =
    target === undefined ? undefined : { name: target, params: structuredClone(setup.targets[target] ?? {}) };
  const context = createContext(session, ofTarget, params);
  const start = Date.now();
  const deadline = start + (options.timeout ?? DEFAULT_TIMEOUT_MS);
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
