import { remembering } from '../../model/remembering.ts';
import { groupBy } from '../../model/group-by.ts';
import { type Case, isReportTarget, requirementsOn } from '../case/case.ts';
import { exclusionsOf } from '../case/exclusions.ts';
import { type View, viewOf } from './assess.ts';

const reportViews = remembering((given: Case): View[] => {
  const exclusionOf = exclusionsOf(given);
  const signOffs = groupBy(
    given.results.filter(({ target }) => isReportTarget(given, target)),
    ({ target, requirements }) => `${target} ${requirements}`,
  );
  const targets = [...(given.reported ?? [])].filter(([target]) => isReportTarget(given, target));
  return targets.map(([target, reported]) => {
    const eitherExclusion = (id: string) => exclusionOf(id, target) ?? reported.excluded.get(id);
    const checksOf = ({ id }: { id: string }) => {
      const check = reported.checks.get(id);
      const demanded = signOffs.get(`${target} ${id}`) ?? [];
      return check ? [check, ...demanded.map(({ requirements, ...result }) => result)] : [];
    };
    return viewOf(requirementsOn(given, target), checksOf, { target, exclusionOf: eitherExclusion });
  });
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
