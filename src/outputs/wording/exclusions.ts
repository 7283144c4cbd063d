import type { Exclusion, Report } from '../../model/report.ts';
import type { ListedRequirement } from '../../model/requirement.ts';

export interface ListedExclusion extends Exclusion, Pick<ListedRequirement, 'id' | 'title' | 'text' | 'file' | 'line'> {
  /** Set where it is excluded for this target only. */
  target?: string;
}

/** What does not apply: whole requirements, and those that are excluded for some target. */
export const exclusionsIn = ({ excluded = [], requirements }: Report): ListedExclusion[] => [
  ...excluded.filter(({ targets }) => !targets),
  ...[...excluded, ...requirements].flatMap(({ id, title, text, file, line, targets = {} }) =>
    Object.entries(targets).flatMap(([target, standing]) =>
      'excluded' in standing ? [{ id, title, text, file, line, target, ...standing.excluded }] : [],
    ),
  ),
];
