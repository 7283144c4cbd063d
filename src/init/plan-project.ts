import path from 'node:path';
import { loadConfig } from '../inputs/config/load-config.ts';
import { loadDocuments } from '../inputs/documents/load-documents.ts';
import { LOCK_FILE } from '../model/baseline.ts';
import { type Config, CONFIG_FILE } from '../model/config.ts';
import { type Diagnostic, isProblem, problem, Refusal, warning } from '../model/diagnostic.ts';
import type { RunOptions } from '../inputs/options.ts';
import { git } from '../platform/git/git.ts';
import { readSource } from '../inputs/documents/source.ts';
import { leftOutOf, type Offer, offersOf, upheldCommand, whyNotAdopted, withAdvice } from './detect/advice.ts';
import { sectionsCandidate } from './detect/sections-candidate.ts';
import { FINE_CLAUSES, surveySpecs } from './detect/survey.ts';
import { shareHeld } from './detect/shares.ts';
import { configText } from './scaffold/config-text.ts';
import { takesIn } from './scaffold/globs.ts';
import { starterFiles } from './scaffold/starter.ts';
import { isTaken } from './scaffold/write-new.ts';

const OUTPUT_FOLDERS = ['dist/', '.upheld/'];

/** Files to write where none of that name is, by path from the project's root. With an error, nothing is written. */
export interface Plan {
  files: Record<string, string>;
  diagnostics: Diagnostic[];
  /** The specs that were seen, and not adopted. */
  candidates?: Offer[];
  /** The part of the demands that the adopted one holds. */
  share?: number | undefined;
}

/** A lock that git has and the folder lacks: a new one would take in whatever has regressed since. */
export const isLockDeleted = async (root: string): Promise<boolean> =>
  !isTaken(root, LOCK_FILE) && (await git(root, 'cat-file', '-e', `HEAD:./${LOCK_FILE}`)) !== undefined;

export const lockDeleted = (): Diagnostic =>
  problem(
    'lock-deleted',
    `${LOCK_FILE} is committed, and missing here.`,
    `Run \`git checkout HEAD -- ${LOCK_FILE}\`; a new one would hide what has regressed since.`,
  );

export async function planIgnoring(root: string): Promise<Plan> {
  const file = '.gitignore';
  const lines = (folders: string[]) => folders.map((folder) => `/${folder}`);
  if (!isTaken(root, file)) return { files: { [file]: `${lines(OUTPUT_FOLDERS).join('\n')}\n` }, diagnostics: [] };
  // Git knows of other ignore files too, but there may be no repository yet.
  const ignored = `${(await git(root, 'check-ignore', ...OUTPUT_FOLDERS)) ?? ''}\n${readSource({ root }, file).text ?? ''}`;
  const named = ignored.split('\n').map((line) => line.trim().replace(/^(?:\*\*)?\/|\/\**$/g, ''));
  const lacking = OUTPUT_FOLDERS.filter((folder) => !named.includes(folder.slice(0, -1)));
  const message = `${file} does not ignore ${lacking.join(' or ')}, where Upheld writes.`;
  const notice = warning('not-ignored', message, `Add ${lines(lacking).join(' and ')} to it.`, { file });
  return { files: {}, diagnostics: lacking.length > 0 ? [notice] : [] };
}

/** Chooses the spec, by changing `config`, or plans an example where there is none. */
async function planSpec(root: string, config: Config, options: RunOptions, hasConfig: boolean): Promise<Plan> {
  const { clauses, asciidoc } = config;
  const command = (name: string) => upheldCommand(name, options.root);
  const isSections = !hasConfig && options.conventions?.join() === 'sections';
  const sections = isSections ? await sectionsCandidate(root, { clauses, asciidoc }, options.spec) : undefined;
  if (sections) {
    Object.assign(config, { spec: sections.spec }, sections.reading);
    return { files: {}, diagnostics: leftOutOf(sections), share: sections.share };
  }
  const isGiven = hasConfig || options.spec !== undefined;
  const survey = isGiven ? undefined : await surveySpecs(root, { clauses, asciidoc });
  const named =
    options.conventions && survey?.candidates.find((one) => options.conventions?.includes(one.conventions[0] ?? ''));
  const adopted = options.conventions ? named : survey?.adopted;
  if (survey && adopted) {
    Object.assign(config, { spec: adopted.spec, conventions: options.conventions ?? adopted.conventions });
    const others = survey.candidates.filter((one) => one !== adopted);
    return {
      files: {},
      diagnostics: leftOutOf(adopted),
      candidates: offersOf(others, command('list')),
      share: adopted.share,
    };
  }
  const candidates = offersOf(survey?.candidates ?? [], command('init'));
  const unclear = survey && !options.conventions ? whyNotAdopted(survey) : [];
  if (unclear.some(({ code }) => code === 'unclear-spec')) return { files: {}, diagnostics: unclear, candidates };

  const { requirements, diagnostics, unmarked: outside } = await loadDocuments({ root }, config);
  if (requirements.length > 0 && unclear.length === 0)
    return { files: {}, diagnostics: [], share: shareHeld(requirements, outside) };
  // A passing example must not cover up a spec that is there and was not read.
  const faults = diagnostics.filter((each) => isProblem(each) && each.code !== 'no-requirements');
  if (faults.length + unclear.length > 0) return { files: {}, diagnostics: [...faults, ...unclear], candidates };
  const files = starterFiles(root);
  const [spec = '', check = ''] = Object.keys(files);
  const seen = hasConfig ? await surveySpecs(root) : undefined;
  const isExpected = options.spec ?? options.conventions ?? seen?.adopted ?? (seen && whyNotAdopted(seen)[0]);
  if (!isExpected && takesIn(config.spec, spec) && takesIn(config.checks, check)) {
    return { files, diagnostics: [], candidates: offersOf(survey?.candidates ?? [], command('list')) };
  }

  const unmarked = seen ? whyNotAdopted(seen).filter(({ code }) => code === 'unmarked-spec') : [];
  throw new Refusal(...(await withAdvice(root, config, diagnostics)), ...unmarked);
}

/** A config for the spec that is there, or a starter where there is none. */
export async function planProject(root: string, options: RunOptions): Promise<Plan[]> {
  const { config, diagnostics } = await loadConfig(root);
  if (diagnostics.length > 0) throw new Refusal(...diagnostics);
  if (isTaken(root, LOCK_FILE) || (await isLockDeleted(root))) return [];

  const hasConfig = isTaken(root, CONFIG_FILE);
  const { spec = config.spec, conventions = config.conventions, attributes } = options;
  Object.assign(config, { spec, conventions }, !hasConfig && FINE_CLAUSES, attributes && { asciidoc: { attributes } });
  const plan = await planSpec(root, config, options, hasConfig);
  plan.files[CONFIG_FILE] = configText({ ...config, title: path.basename(root) || config.title });
  return [plan, await planIgnoring(root)];
}
