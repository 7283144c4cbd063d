import type { ReportedResults } from '../../model/proof.ts';
import { remembering } from '../../model/remembering.ts';
import type { Exclusion } from '../../model/report.ts';
import { groupBy } from '../../model/group-by.ts';
import { type Case, isReportTarget, requirementsOn } from '../case/case.ts';
import { exclusionsOf } from '../case/exclusions.ts';
import { assess, type View } from './assess.ts';

const reportViews = remembering((given: Case): View[] => {
  const exclusionOf = exclusionsOf(given);
  const signOffs = groupBy(
    given.results.filter(({ target }) => isReportTarget(given, target)),
    ({ target, requirements }) => `${target} ${requirements}`,
  );
  function viewOf(target: string, reported: ReportedResults): View {
    const excluded = new Map<string, Exclusion>();
    const applying = requirementsOn(given, target).filter(({ id }) => {
      const exclusion = exclusionOf(id, target) ?? reported.excluded.get(id);
      return !(exclusion && excluded.set(id, exclusion));
    });
    const checksOf = ({ id }: { id: string }) => {
      const check = reported.checks.get(id);
      const demanded = signOffs.get(`${target} ${id}`) ?? [];
      return check ? [check, ...demanded.map(({ requirements, ...result }) => result)] : [];
    };
    return { target, excluded, assessed: assess(applying, checksOf) };
  }
  return [...(given.reported ?? [])]
    .filter(([target]) => isReportTarget(given, target))
    .map(([target, reported]) => viewOf(target, reported));
});

/** Where every target is another project, what this project's own checks found still counts beside them. */
function checkedPart({ assessed }: View): View {
  const checked = [...assessed].filter(([, { checks, standing }]) => checks.length > 0 || standing.failing);
  return { target: undefined, assessed: new Map(checked), excluded: new Map() };
}

/** What reports show and decisions rest on: these views, and one for each target that is another project. */
export function withReportViews(views: View[], given: Case): View[] {
  if (!given.reported?.size) return views;
  const others = reportViews(given);
  if (others.length === 0) return views;
  const names = Object.keys(given.config.targets ?? {});
  const place = ({ target }: View) => (target === undefined ? names.length : names.indexOf(target));
  return [...views.map((view) => (view.target === undefined ? checkedPart(view) : view)), ...others].sort(
    (a, b) => place(a) - place(b),
  );
}
