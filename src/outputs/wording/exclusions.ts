import type { Exclusion, Report } from '../../model/report.ts';

interface ListedExclusion extends Exclusion {
  id: string;
  title: string;
  text: string;
  /** Set where it is excluded for this target only. */
  target?: string;
}

/** What does not apply: whole requirements, and those that are excluded for some target. */
export const exclusionsIn = ({ excluded = [], requirements }: Report): ListedExclusion[] => [
  ...excluded,
  ...requirements.flatMap(({ id, title, text, targets = {} }) =>
    Object.entries(targets).flatMap(([target, standing]) =>
      'excluded' in standing ? [{ id, title, text, target, ...standing.excluded }] : [],
    ),
  ),
];
