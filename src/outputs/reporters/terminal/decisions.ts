import type { Blocker, JudgedDecision } from '../../../model/report.ts';
import { capped, indent, type Paint } from '../../wording/layout.ts';
import { oneLine } from '../../wording/plain-text.ts';
import { describeBlockerState, describeDecisionScope, describeNextStep } from '../../wording/wording.ts';

const SHOWN_BLOCKERS = 10;
const SHOWN_CAUSES = 3;

function blockerLines(blocker: Blocker): string[] {
  const { id, reason, causes = [] } = blocker;
  return [
    oneLine(`${id} (${describeBlockerState(blocker)}): ${reason}`),
    ...indent([...[oneLine(describeNextStep(blocker))].filter(Boolean), ...capped(causes, SHOWN_CAUSES, blockerLines)]),
  ];
}

export function decisionLines(decision: JudgedDecision, paint: Paint): string[] {
  const { id, title, verdict, blockers } = decision;
  const scope = oneLine(describeDecisionScope(decision));
  const colour = { go: paint.green, 'go-with-waivers': paint.yellow, waiting: paint.yellow, 'no-go': paint.red }[
    verdict
  ];
  return [
    `${colour(verdict)}  ${paint.bold(oneLine(title))}  ${paint.dim(oneLine(id))}${scope && `  (${scope})`}`,
    ...indent(capped(blockers, SHOWN_BLOCKERS, blockerLines)),
  ];
}
