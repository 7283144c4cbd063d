import type { ExcludedRequirement, JudgedRequirement, Reason, Report, Status } from '../../model/report.ts';
import { isWaived } from '../../outputs/site/appearance.ts';

/** A requirement as a team's own pages get it. */
export interface RequirementEntry {
  id: string;
  title: string;
  text: string;
  /** `excluded` is no status: the requirement does not apply. */
  status: Status | 'excluded';
  failing: boolean;
  waived: boolean;
  /** A pass that rests on sign-offs alone. */
  signed: boolean;
  /** Under `astro dev`: something has changed, and not every check has run since. */
  checking: boolean;
  reasons: { kind: Reason['kind'] | 'excluded'; message: string }[];
  targets: Record<string, Status | 'excluded'>;
  owner?: string;
  tags: string[];
  was: string[];
  refines: string[];
  /** Its place and evidence in Upheld's site, from the top of the host. */
  href: string;
}

/** What one run gives to the components and the loader. */
export interface Board {
  /** Empty when the run is invalid. */
  entries: RequirementEntry[];
  isInvalid: boolean;
  /** The address of Upheld's site, ending in a slash. */
  home: string;
  /** Under `astro dev`, tells one state of the project from the next. */
  revision?: string;
}

export function boardOf(report: Report, home: string, checking = false): Board {
  function facts({ id, title, text, owner, tags, was, refines, url }: JudgedRequirement | ExcludedRequirement) {
    return { id, title, text, ...(owner && { owner }), tags, was, refines, href: home + url, checking };
  }
  const judged = report.requirements.map((one): RequirementEntry => ({
    ...facts(one),
    ...{ status: one.status, failing: !!one.failing, waived: isWaived(one), signed: !!one.signed },
    reasons: one.reasons.map(({ kind, message }) => ({ kind, message })),
    targets: Object.fromEntries(
      Object.entries(one.targets ?? {}).map(([name, there]) => [name, 'status' in there ? there.status : 'excluded']),
    ),
  }));
  const excluded = (report.excluded ?? []).map((one): RequirementEntry => ({
    ...facts(one),
    ...{ status: 'excluded', failing: false, waived: false, signed: false, targets: {} },
    reasons: [{ kind: 'excluded', message: one.reason }],
  }));
  return { entries: [...judged, ...excluded], isInvalid: report.gate.verdict === 'invalid', home };
}
