import { CONFIG_FILE, type Target } from '../../model/config.ts';
import type { BaseRules, FewerCases } from '../../model/proof.ts';
import { withheld } from '../../model/redaction.ts';
import { hasEntry } from '../../platform/project-files.ts';
import type { Project } from '../project.ts';
import { gatherTests } from '../gather/gather-tests.ts';
import { sourcesOf } from '../gather/sources.ts';
import { fileSpanFinder } from '../runner/file-secrets.ts';
import { readProofFile } from '../runner/proof-files.ts';
import { secretRulesOf } from '../secrets/rules.ts';
import { byIdentity } from './identity.ts';
import { knownSecrets } from './shown.ts';
import type { ProposedChange } from './touched.ts';

/** A report that is no longer where the base has it has only moved, so it is read at its new place. */
async function reportsByBase(project: Project, { config }: ProposedChange['base'], only: string | undefined) {
  const settings = Object.entries(project.config.targets).flatMap(([name, now]): [string, Target][] => {
    const before = config.targets[name];
    if (now.report === undefined) return [];
    if (before?.report === undefined) return [[name, now]];
    return [[name, hasEntry(project.root, before.report) ? before : { ...before, report: now.report }]];
  });
  if (settings.length === 0) return undefined;
  const { withProjectReports } = await import('../project-reports/read-project-reports.ts');
  const byBase = { ...project, config: { ...project.config, targets: Object.fromEntries(settings) } };
  return withProjectReports({ results: [], checkFiles: [], diagnostics: [] }, byBase, only).projectReports;
}

/** Undefined unless the change edited the config. */
export async function baseRulesOf(change: ProposedChange): Promise<BaseRules | undefined> {
  const { project, base, options } = change;
  if (!base.changedFiles.has(CONFIG_FILE) || base.requirements.length === 0) return undefined;
  const secrets = knownSecrets(change);
  const spansIn = fileSpanFinder(secrets, secretRulesOf(project));
  const textIn = async (root: string) => {
    const text = String(readProofFile(root, CONFIG_FILE) ?? '');
    return withheld(text, await spansIn(CONFIG_FILE, text));
  };
  const texts = { before: await textIn(base.tree.root), now: await textIn(project.root) };
  const reported = await reportsByBase(project, base, options.target);
  if (sourcesOf(base.config).join() === sourcesOf(project.config).join()) return { texts, reported };
  const { results, tests } = await gatherTests({ ...project, config: base.config }, options.target, secrets);
  return { texts, reported, tests: results, unbound: tests?.unbound };
}

/** Only a report that git tracks tells how many cases the base had. */
export async function fewerCasesOf({ project, base, options, gathered }: ProposedChange): Promise<FewerCases[]> {
  const present = gathered.results.filter(({ source }) => source === 'junit');
  const reports = [...new Set(present.map(({ file }) => file))];
  if (!reports.some((file) => base.changedFiles.has(file))) return [];
  await base.tree.add(reports);
  const atBase = { ...project, root: base.tree.root, base: undefined };
  const earlier = byIdentity((await gatherTests(atBase, options.target, knownSecrets({ project, gathered }))).results);
  return present.flatMap(({ requirements, name, target, cases: now = 1 }) => {
    const before = earlier({ requirements, name, target })?.cases ?? 1;
    return now < before ? { requirements, name, target, before, now } : [];
  });
}
