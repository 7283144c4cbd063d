import type { Target } from '../../model/config.ts';
import { diagnosticsOf } from '../../model/diagnostic.ts';
import type { Report } from '../../model/report.ts';
import { reportFault } from '../../outputs/reporters/report-schema.ts';
import { hasEntry, readProjectText } from '../../platform/project-files.ts';
import { contradictionIn } from '../../verdict/consistency.ts';

const LARGEST_REPORT = 64 * 2 ** 20;
const DEEPEST_PARAMS = 200;
const DEFAULT_MAX_AGE_DAYS = 30;
const DAY = 86_400_000;

const SEND_AGAIN = 'Have the project send it again, from `upheld check --reporter json=FILE`.';

export type ReportTarget = Target & { report: string };

/** `report` is set for any file that has the form of one, so that even an old one can show its date. */
export interface Opened {
  report?: Report;
  /** Why no status may be taken from it, and what to do. */
  unusable?: string;
}

/** The parser's message would quote the file, which may be anything. */
function syntaxFault(text: string): string {
  const start = text.trimStart().charAt(0);
  if (start === '') return 'is empty';
  if (start === '<') return 'is a web page or XML, and not JSON';
  return start === '{' ? 'is cut short, or is not valid JSON' : 'is not JSON';
}

const isDeeperThan = (levels: number, value: unknown): boolean =>
  typeof value === 'object' &&
  value !== null &&
  (levels === 0 || Object.values(value).some((inner) => isDeeperThan(levels - 1, inner)));

/** The report, or why the file is none and what to do. */
function readReport(root: string, file: string): Report | string {
  let text = '';
  let report: Report;
  try {
    if (!hasEntry(root, file)) return `No report has arrived: ${file} is absent. Have CI fetch it before this run.`;
    text = readProjectText(root, file, LARGEST_REPORT);
    report = JSON.parse(text);
  } catch (error) {
    if (error instanceof SyntaxError) return `${file} ${syntaxFault(text)}. ${SEND_AGAIN}`;
    const { code, message, hint } = diagnosticsOf(error)[0] ?? {};
    return `${message} ${code === 'file-too-large' ? 'Have the project send a smaller report.' : hint}`;
  }
  const version: unknown = report?.version;
  if (typeof version === 'number' && version !== 1) {
    return `${file} is a report of version ${version}, and this Upheld reads version 1. Update Upheld here.`;
  }
  // The schema allows any value as a parameter, and comparing one that is too deep would overflow the stack.
  const isTooDeep = isDeeperThan(DEEPEST_PARAMS, report?.standards);
  const fault = isTooDeep ? 'its `params` are nested too deeply' : reportFault(report);
  if (fault) return `${file} is not a valid report (${fault}). ${SEND_AGAIN}`;
  return report.gate ? report : `${file} is from \`upheld list\`, and holds no results. ${SEND_AGAIN}`;
}

function ageFault({ run }: Report, { maxAgeDays = DEFAULT_MAX_AGE_DAYS }: Target, now: string): string | undefined {
  const age = (Date.parse(now) - Date.parse(run.startedAt)) / DAY;
  if (Number.isNaN(age)) return `has no valid date. ${SEND_AGAIN}`;
  // Clocks differ a little, but a date far ahead would never grow old.
  if (age < -1) return 'is dated in the future. Have the project correct its clock and send it again.';
  if (age <= maxAgeDays) return undefined;
  return `is too old: it was made on ${new Date(run.startedAt).toISOString().slice(0, 10)}, and \`maxAgeDays\` is ${maxAgeDays}. Have the project send a new one.`;
}

function projectFault({ project }: Report, target: Target): string | undefined {
  if (target.project === undefined || project === target.project) return undefined;
  return project === undefined
    ? `names no project, so it may not be that of ${target.project}. Have the project set \`project\` in its upheld.yaml and update Upheld, or remove \`project\` from this target.`
    : `is the report of ${project}, not of ${target.project}. Correct what CI fetches, or this target's \`project\`.`;
}

function runFault(report: Report): string | undefined {
  const { run, gate } = report;
  if (gate.verdict === 'invalid') return 'comes from a run that had errors. Have the project fix them.';
  if (run.partial || run.filters || run.shard || run.target !== undefined || gate.verdict === 'not-judged') {
    return 'is partial. Have the project send a whole run, or join its parts with `upheld merge`.';
  }
  const contradiction = contradictionIn(report);
  if (contradiction) return `contradicts itself: ${contradiction}. ${SEND_AGAIN}`;
  if (!run.dirty) return undefined;
  return 'was made with uncommitted changes. Have the project send one from a clean checkout, and have git ignore what its CI writes.';
}

/** Reads another team's file. Whatever is wrong with it is told, and never thrown. */
export function openReport(root: string, target: ReportTarget, now: string): Opened {
  const report = readReport(root, target.report);
  if (typeof report === 'string') return { unusable: report };
  const other = projectFault(report, target);
  if (other) return { unusable: `${target.report} ${other}` };
  const fault = runFault(report) ?? ageFault(report, target, now);
  return fault ? { report, unusable: `${target.report} ${fault}` } : { report };
}
