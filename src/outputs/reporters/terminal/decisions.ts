import type { Blocker, JudgedDecision, Report } from '../../../model/report.ts';
import { capped, indent, type Paint } from '../../wording/layout.ts';
import { oneLine } from '../../wording/plain-text.ts';
import { partsOf } from '../../wording/targets.ts';
import { describeBlockerState, describeDecisionScope, describeNextStep } from '../../wording/wording.ts';

const SHOWN_BLOCKERS = 10;
const SHOWN_CAUSES = 3;
const SHOWN_PARTS = 3;

function blockerLines(blocker: Blocker, report: Report): string[] {
  return capped(partsOf(blocker, report), SHOWN_PARTS, (part) => [
    oneLine(`${part.id} (${describeBlockerState(part)}): ${part.reason}`),
    ...indent([
      ...[oneLine(describeNextStep(part))].filter(Boolean),
      ...capped(part.causes ?? [], SHOWN_CAUSES, (cause) => blockerLines(cause, report)),
    ]),
  ]);
}

export function decisionLines(decision: JudgedDecision, report: Report, paint: Paint): string[] {
  const { id, title, verdict, blockers } = decision;
  const scope = oneLine(describeDecisionScope(decision));
  const colour = { go: paint.green, 'go-with-waivers': paint.yellow, waiting: paint.yellow, 'no-go': paint.red }[
    verdict
  ];
  return [
    `${colour(verdict)}  ${paint.bold(oneLine(title))}  ${paint.dim(oneLine(id))}${scope && `  (${scope})`}`,
    ...indent(capped(blockers, SHOWN_BLOCKERS, (blocker) => blockerLines(blocker, report))),
  ];
}
