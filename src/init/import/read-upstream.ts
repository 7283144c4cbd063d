import { existsSync, mkdirSync, renameSync } from 'node:fs';
import path from 'node:path';
import { loadDocuments } from '../../inputs/documents/load-documents.ts';
import { LARGEST_FILE, PIN_FILE } from '../../inputs/standards/pin.ts';
import { licencesIn } from '../../inputs/standards/read-origins.ts';
import { CONFIG_FILE, type Reading, type Standard } from '../../model/config.ts';
import { type Diagnostic, isProblem, problem, Refusal, warning } from '../../model/diagnostic.ts';
import type { Requirement } from '../../model/requirement.ts';
import { readProjectFile } from '../../platform/project-files.ts';
import type { Scope } from '../../platform/scope.ts';
import { conventionName, type Offer, offerLines, offersOf, whyNotAdopted } from '../detect/advice.ts';
import type { Candidate } from '../detect/candidates.ts';
import { sectionsCandidate } from '../detect/sections-candidate.ts';
import { surveySpecs } from '../detect/survey.ts';
import { onlyReading } from '../detect/trials.ts';
import { broughtFiles } from './brought-files.ts';
import { withColumns } from './table-columns.ts';

const UNCHANGED = 'Nothing was changed.';

export const loadStandard = (root: string, name: string, standard: Standard) =>
  loadDocuments({ root }, { ...onlyReading({ spec: [], conventions: [] }), standards: { [name]: standard } });

/** Finds what `given` leaves open, as `init` does. `command` is the one to offer with each other choice. */
export async function detectReading(
  upstream: string,
  given: Partial<Reading>,
  command: string,
  isKnown: boolean,
): Promise<{ reading: Reading; others: Offer[]; chosen?: Candidate }> {
  const { spec, conventions, clauses, asciidoc } = given;
  const sections =
    conventions?.join() === 'sections' && !isKnown && (await sectionsCandidate(upstream, { clauses, asciidoc }, spec));
  if (sections)
    return { reading: { spec: sections.spec, conventions, ...sections.reading }, others: [], chosen: sections };
  if (spec && conventions) return { reading: { spec, conventions }, others: [] };
  const survey = await surveySpecs(upstream, { clauses, asciidoc }, spec);
  const { candidates, adopted, faults } = survey;
  // Its errors are judged where it will lie.
  const clear = adopted ?? (faults.length > 0 ? candidates[0] : undefined);
  const named = candidates.filter((one) => !one.doubt && conventions?.includes(one.conventions[0] ?? ''));
  const chosen = conventions ? (named.length === 1 ? named[0] : undefined) : clear;
  const others = offersOf(
    candidates.filter((one) => one !== chosen),
    command,
    spec !== undefined,
  );
  if (chosen) {
    const reading = { spec: spec ?? chosen.spec, conventions: conventions ?? withColumns(upstream, chosen) };
    return { reading, others, chosen: spec ? { ...chosen, editions: [] } : chosen };
  }
  const hint = 'Name its files with --spec, and how they mark a requirement with --convention or in upheld.yaml.';
  if (others.length === 0)
    throw new Refusal(problem('no-requirements', `No requirements found in the source. ${UNCHANGED}`, hint));
  const unmarked = whyNotAdopted(survey).find(({ code }) => code === 'unmarked-spec');
  const message = `${unmarked?.message ?? 'It is not clear which is the standard.'} ${UNCHANGED}`;
  throw new Refusal(
    problem(unmarked?.code ?? 'unclear-spec', message, ['Run one of:', ...offerLines(others)].join('\n')),
  );
}

/** Reads the fetched files at the place that they will have, and picks out those that the standard needs. */
export async function readUpstream(upstream: string, name: string, standard: Standard, command: string, scope: Scope) {
  const stage = scope.temporaryFolder('import');
  const home = path.join(stage, standard.folder);
  mkdirSync(path.dirname(home), { recursive: true });
  renameSync(upstream, home);
  const { documents, requirements, diagnostics } = await loadStandard(stage, name, standard);
  if (requirements.length === 0) {
    // The entry may say more of its convention than a flag can.
    const own = standard.conventions.map(conventionName);
    const candidates = (await surveySpecs(home)).candidates.map((one) => ({
      ...one,
      conventions: one.conventions.filter((convention) => !own.includes(convention)),
    }));
    const offers = offerLines(offersOf(candidates, command));
    const hint = offers.length > 0 ? ['It has others. Run one of:', ...offers].join('\n') : 'Check the ref.';
    const message = `No requirements found in ${standard.spec.join(', ')} of that commit. ${UNCHANGED}`;
    throw new Refusal(problem('no-requirements', message, hint));
  }
  const faults = diagnostics.filter(isProblem);
  if (faults.length > 0) {
    const refusal = faults.every(({ file }) => file === CONFIG_FILE)
      ? problem(
          'cannot-import',
          `The entry for ${name} in ${CONFIG_FILE} does not fit this version of the standard. ${UNCHANGED}`,
          'Correct or remove the lines above, then run this again.',
        )
      : problem(
          'cannot-import',
          `This version of the standard has errors. ${UNCHANGED}`,
          'Leave the faulty files out with --spec, or choose another ref.',
        );
    throw new Refusal(...faults, refusal);
  }

  const licences = licencesIn(home);
  const needed = documents
    .flatMap(({ file, includes, assets }) => [file, ...includes, ...assets])
    .map((file) => path.posix.relative(standard.folder, file))
    .filter((file) => !file.startsWith('../') && file !== PIN_FILE && existsSync(path.join(home, file)));
  const brought = standard.brought ? await broughtFiles(home) : [];
  const files = [...new Set([...needed, ...brought, ...licences])].sort();
  const unlicensed = warning(
    'no-licence',
    'The source has no licence file.',
    'Make sure that you may copy and publish it.',
  );
  return {
    home,
    requirements,
    licence: licences[0],
    files: new Map(files.map((file) => [file, readProjectFile(home, file, LARGEST_FILE)])),
    diagnostics: [...diagnostics, ...(licences.length > 0 ? [] : [unlicensed])],
  };
}

/** A new version may put requirements in files that the entry's `spec` does not reach. */
export async function leftOutside(
  home: string,
  name: string,
  { conventions, clauses, asciidoc }: Standard,
  copied: Map<string, unknown>,
  requirements: Requirement[],
): Promise<Diagnostic[]> {
  const [own, ids] = [conventions.map(conventionName), new Set(requirements.map(({ id }) => id))];
  const { candidates } = await surveySpecs(home, { clauses, asciidoc });
  const files = candidates
    .filter((one) => !one.doubt && one.conventions.every((convention) => own.includes(convention)))
    .flatMap(({ found }) => found.filter(({ id, file }) => !copied.has(file) && !ids.has(`${name}:${id}`)))
    .map(({ file }) => file);
  if (files.length === 0) return [];
  const message = `These hold requirements too, and \`spec\` does not name them: ${[...new Set(files)].slice(0, 10).join(', ')}.`;
  return [warning('not-imported', message, 'If they are part of the standard, import it again with --spec.')];
}
