import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { stringify } from 'yaml';
import { LARGEST_CONFIG, loadConfig } from '../inputs/config/load-config.ts';
import type { RunOptions } from '../inputs/options.ts';
import { builtInStandards, findPackage } from '../inputs/standards/find-package.ts';
import { LOCK_FILE } from '../model/baseline.ts';
import { type Config, CONFIG_FILE } from '../model/config.ts';
import { isProblem, problem, Refusal } from '../model/diagnostic.ts';
import { BUILT_IN } from '../model/standard.ts';
import { acceptEvaluation } from '../pipeline/accept.ts';
import { evaluate } from '../pipeline/evaluate.ts';
import { readSnapshots } from '../pipeline/read.ts';
import { readProjectFile } from '../platform/project-files.ts';
import { gatherResults } from '../proofs/gather/gather-results.ts';
import { withStandard } from './import/config-entry.ts';
import { isLockDeleted, lockDeleted, planIgnoring } from './plan-project.ts';
import { planWorkflows } from './plan-workflows.ts';
import { isTaken, writeNew } from './scaffold/write-new.ts';
import { nothingExamined, standardSummary } from './standard-summary.ts';
import type { Initialised } from './start-project.ts';

const REASON = 'It already failed when the standard was added.';

/** The name that opens its IDs: the one that the config gives it already, or else the end of the package's. */
function nameFor(source: string, { standards }: Pick<Config, 'standards'>): string {
  const [known] = Object.entries(standards).find(([, standard]) => standard.package === source) ?? [];
  const name = known ?? source.replace(/^.*[:/]/, '').replace(/[^\w-]+/g, '-');
  if (known !== undefined || !Object.hasOwn(standards, name)) return name;
  const hint = `Add an entry with another name and \`package: '${source}'\`, then run this again.`;
  const at = { file: CONFIG_FILE, line: standards[name]?.line };
  throw new Refusal(problem('standard-clash', `Another standard is already named "${name}".`, hint, at));
}

/** A repository's own documents are not rendered, since they were not written for this site. */
const newConfig = (root: string) => stringify({ title: path.basename(root) || 'Requirements', docs: [] });

async function planConfig(root: string, sources: string[]) {
  const { config, diagnostics } = await loadConfig(root);
  if (diagnostics.length > 0) throw new Refusal(...diagnostics);
  const saved = isTaken(root, CONFIG_FILE) ? readProjectFile(root, CONFIG_FILE, LARGEST_CONFIG).toString() : undefined;
  const standards = { ...config.standards };
  const names = new Set<string>();
  let text = saved ?? newConfig(root);
  for (const given of sources) {
    const source = builtInStandards().includes(BUILT_IN + given) ? BUILT_IN + given : given;
    findPackage(source, root, {});
    const name = nameFor(source, { standards });
    names.add(name);
    if (Object.hasOwn(standards, name)) continue;
    standards[name] = { package: source, folder: '', spec: [], conventions: [] };
    text = withStandard(text, name, { package: source });
  }
  return { saved, text, names: [...names] };
}

/** Only what the lock has never held is accepted, so that running this again cannot excuse a regression. */
async function acceptFirstResults(names: string[], options: RunOptions) {
  const { now } = await readSnapshots(options);
  const withBrought = names.flatMap((name) => [name, ...(now.config.standards[name]?.brought?.standards ?? [])]);
  const locked = [...(now.baseline?.values() ?? [])].filter(({ status }) => status !== 'removed');
  const fresh = withBrought.filter((name) => !locked.some(({ id }) => id.startsWith(`${name}:`)));
  const shown = fresh.length > 0 ? fresh : withBrought;
  const filters = now.configured ? shown.map((name) => `${name}:*`) : [];
  const evaluation = await evaluate({ now, results: gatherResults }, { ...options, filters });
  if (fresh.length === 0) return { shown, report: evaluation.report, written: false };
  return { shown, ...(await acceptEvaluation(evaluation, REASON)) };
}

/** Adds standards that are installed or built in, and takes what their checks find as the baseline. */
export async function addStandards(
  root: string,
  sources: string[],
  options: RunOptions,
  withWorkflows: boolean,
): Promise<Initialised> {
  if (await isLockDeleted(root)) throw new Refusal(lockDeleted());
  const { saved, text, names } = await planConfig(root, sources);
  const plans = [await planIgnoring(root), ...(withWorkflows ? [await planWorkflows(root)] : [])];
  const written: string[] = [];
  const kept: string[] = [];
  if (saved === undefined) writeNew(root, CONFIG_FILE, text);
  else if (text !== saved) writeFileSync(path.join(root, CONFIG_FILE), text);
  (text === saved ? kept : written).push(CONFIG_FILE);
  for (const [file, content] of plans.flatMap(({ files }) => Object.entries(files))) {
    (writeNew(root, file, content) ? written : kept).push(file);
  }

  const { shown, report, written: isAccepted } = await acceptFirstResults(names, options);
  if (isTaken(root, LOCK_FILE)) (isAccepted ? written : kept).push(LOCK_FILE);
  const diagnostics = [...report.diagnostics, ...plans.flatMap((plan) => plan.diagnostics)];
  if (diagnostics.some(isProblem))
    return { written, kept, diagnostics, next: 'fix the errors above, then run this again' };
  const standards = shown.map((name) => standardSummary(name, report));
  diagnostics.push(...shown.flatMap((name) => nothingExamined(name, report)));
  const isDistTaken = isTaken(root, 'dist') && !isTaken(root, 'dist/_upheld');
  return { written, kept, standards, diagnostics, next: `upheld build${isDistTaken ? ' --out .upheld/site' : ''}` };
}
