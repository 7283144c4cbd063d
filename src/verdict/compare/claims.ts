import type { BaselineEntry } from '../../model/baseline.ts';
import { CONFIG_FILE } from '../../model/config.ts';
import type { ChangedProofs } from '../../model/proof.ts';
import type { Requirement } from '../../model/requirement.ts';
import { lacksLess, lockedForm } from '../baseline/check-states.ts';
import { STATUS_RANK } from '../case/ranks.ts';
import type { Assessed } from '../status/assess.ts';
import { type Found, stepDown } from './difference.ts';
import type { Pairing } from './pairing.ts';

interface Earlier {
  entry: BaselineEntry;
  written: Requirement | undefined;
  changedFiles: Set<string> | undefined;
}

/** A status that rose though no check did better or asks for more: the same proof is said to prove more. */
export function grownClaim(item: Assessed, earlier: Earlier, pairing: Pairing, proofs: ChangedProofs): Found[] {
  const { requirement, own } = item;
  const { entry, written: before, changedFiles } = earlier;
  if (!before || before.hash !== requirement.hash || STATUS_RANK[own.status] <= STATUS_RANK[entry.status]) return [];
  const pairs = [...pairing.kept, ...pairing.replaced];
  const isCarriedOn = (name: string) => proofs.now.some((proof) => proof.name === name && proof.continues);
  const didBetter =
    pairs.some(([locked, check]) => locked.outcome !== check.outcome || lacksLess(locked, lockedForm(check))) ||
    pairing.added.some(({ name }) => !isCarriedOn(name)) ||
    proofs.now.some(({ asksMore }) => asksMore);
  if (didBetter || pairing.gone.length > 0) return [];

  const [edited] = proofs.now;
  const cause =
    (before.gap !== undefined && requirement.gap === undefined && 'its `gap` was dropped') ||
    (edited && `"${edited.name}" now claims to cover more`) ||
    (changedFiles?.has(CONFIG_FILE) && 'the config asks for less');
  if (!cause) return [];
  const place = edited && before.gap === undefined ? { file: edited.file, line: edited.line } : {};
  const message = `It went from ${entry.status} to ${own.status} on the same proof, because ${cause}.`;
  return [stepDown({ rule: 'rules-eased', from: entry.status, to: own.status, ...place }, message)];
}
