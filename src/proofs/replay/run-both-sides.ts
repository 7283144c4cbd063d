import type { BoundResult } from '../../model/check.ts';
import { shownResult } from '../runner/collect-results.ts';
import { createHider } from '../secrets/hide.ts';
import { secretRulesOf } from '../secrets/rules.ts';
import { isHiddenEverywhere } from '../secrets/values.ts';
import type { Compared } from './compare.ts';
import { examineAll } from './examined/examine-all.ts';
import type { Examinee } from './examined/reexamine.ts';
import { byIdentity } from './identity.ts';
import { openStage, type Stage, unlessRefused } from './runs/stage.ts';
import { knownSecrets, searchProofs, shownRun, textRedactor } from './shown.ts';
import type { ProposedChange, Touched } from './touched.ts';

interface TouchingChange extends ProposedChange {
  touched: Touched | undefined;
  /** The checks with no needs that come near a changed file. */
  reached: BoundResult[];
  /** The changed files that are no proof. */
  evidence: string[];
}

/** The base's version of each check whose evidence may have changed: as it was tried, or as it still is. */
async function* examineesOf(reached: BoundResult[], { sound, now }: Compared, stage: Stage): AsyncGenerator<Examinee> {
  for (const { old, successors } of sound) {
    const result = stage.checksFor(old.check).find(({ name }) => name === successors[0]?.check.name);
    if (result) yield { old, result, present: successors.map(({ usual }) => usual.survey) };
  }
  const isFresh = byIdentity(now);
  const wasTried = byIdentity(sound.map(({ old }) => old.check));
  for (const result of reached.filter((one) => !wasTried(one) && (!isFresh(one) || isFresh(one)?.isRenamed))) {
    const check = await stage.present?.find(result);
    const old = check && (await stage.present?.contestant(check, undefined, result.outcome));
    if (old) yield { old, result, present: [old.usual.survey] };
  }
}

export async function runBothSides({ touched, reached, evidence, ...change }: TouchingChange) {
  const stage = await openStage(change);
  try {
    // A change that touches no proof loads no parser.
    const compared = touched
      ? await (await import('./compare.ts')).compareProofs(touched, stage)
      : { before: [], now: [], sound: [] };
    const examined = await unlessRefused(examineAll(examineesOf(reached, compared, stage), evidence, stage));
    const rules = secretRulesOf(change.project);
    const known = [...knownSecrets(change), ...stage.secrets().filter(isHiddenEverywhere)];
    const hider = createHider(known, rules);
    const { spelt, shown } = await searchProofs([...compared.before, ...compared.now], known, rules);
    const show = textRedactor(createHider([...known, ...spelt], rules), [...stage.secrets(), ...spelt]);
    return {
      before: compared.before.map((proof) => ({ ...shown(proof), ...shownRun(proof, show) })),
      now: compared.now.map(shown),
      reexamined: (examined?.reexamined ?? []).map((one) => ({
        ...one,
        losses: one.losses.map((loss) => ({ ...loss, what: show(loss.what), message: show(loss.message) })),
      })),
      baseRuns: (examined?.baseRuns ?? []).map(({ result, run }) => ({
        ...result,
        failures: shownResult(run, hider).failures,
      })),
      readInFull: examined?.readInFull ?? new Map(),
    };
  } finally {
    await stage.close();
  }
}
