import type { Transition } from '../../model/baseline.ts';
import type { Place } from '../../model/diagnostic.ts';
import type { TargetName } from '../case.ts';

export interface Setback extends Transition, Place {
  id: string;
  rule: Exclude<Transition['rule'], 'noted'>;
  message: string;
  /** The environment keeps it from being certain. */
  environmental?: true;
  /** The decision that it has left. */
  decision?: string;
}

export interface JudgedSetback extends Setback {
  /** The targets that it concerns. A waiver must cover them all. */
  on: TargetName[];
  /** The reason that this change recorded for it. */
  accepted?: string | undefined;
}

/** What two findings share when they are about the same thing. */
export const subjectOf = ({
  id,
  rule,
  check,
  target,
}: {
  id?: string;
  rule: string;
  check?: string;
  target?: string;
}) => JSON.stringify([id, target, check === undefined || rule === 'check-softened' ? [rule, check] : { check }]);
