import { CONFIG_FILE } from '../model/config.ts';
import { type Diagnostic, type Place, warning } from '../model/diagnostic.ts';
import { type Counts, type JudgedRequirement, type Report, summarise } from '../model/report.ts';
import { someOf } from '../model/some-of.ts';

/** What the checks of a standard found when it was added. */
export interface StandardSummary {
  name: string;
  counts: Counts;
  /** What its checks noted, such as the files that they found. */
  notes: { label: string; value: string }[];
  /** Each requirement that fails, with how many subjects do, and the place of the first. */
  failing: ({ id: string; title: string; subjects?: { noun: string; short: number; total: number } } & Place)[];
}

const requirementsOf = (name: string, { requirements }: Report) => requirements.filter((one) => one.standard === name);

function failureOf({ id, title, checks }: JudgedRequirement): StandardSummary['failing'][number] {
  const { subjects, failures = [] } = checks.find(({ outcome }) => outcome === 'fail') ?? {};
  const short = subjects?.short.filter(({ outcome }) => outcome === 'fail') ?? [];
  const { file, line } = failures[0]?.at ?? short[0] ?? {};
  return {
    id,
    title,
    ...(subjects && { subjects: { noun: subjects.noun, short: short.length, total: subjects.total } }),
    ...(file !== undefined && { file, line }),
  };
}

export function standardSummary(name: string, report: Report): StandardSummary {
  const requirements = requirementsOf(name, report);
  const notes = requirements.flatMap(({ checks }) => checks.flatMap((check) => check.notes ?? []));
  return {
    name,
    counts: summarise(requirements),
    notes: [...new Map(notes.map((note) => [note.label, note])).values()],
    failing: requirements.filter(({ failing }) => failing).map(failureOf),
  };
}

/** A repository may lack the files that a standard is about, or keep them where its checks do not look. */
export function nothingExamined(name: string, report: Report): Diagnostic[] {
  const unexamined = requirementsOf(name, report).filter(
    ({ checks }) => checks.length > 0 && checks.every(({ outcome }) => outcome === 'missing'),
  );
  if (unexamined.length === 0) return [];
  const lacking = unexamined[0]?.checks[0]?.missing[0]?.replace(/ \(set allowEmpty.*/, '');
  const message = `Nothing was found to examine for ${someOf(unexamined.map(({ id }) => id))}, so there is no pass. Missing: ${lacking}.`;
  const params = Object.keys(report.standards?.[name]?.params ?? {});
  const elsewhere =
    params.length > 0
      ? `If the files lie elsewhere, say where under standards.${name}.params (${params.join(', ')}). `
      : '';
  return [
    warning('nothing-examined', message, `${elsewhere}Use \`select\` to take only the requirements that apply.`, {
      file: CONFIG_FILE,
    }),
  ];
}
