import { readlinkSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { loadConfig } from '../../inputs/config/load-config.ts';
import { attempt } from '../../model/attempt.ts';
import { LOCK_FILE } from '../../model/baseline.ts';
import { CONFIG_FILE } from '../../model/config.ts';
import { type Diagnostic, problem } from '../../model/diagnostic.ts';
import type { Report } from '../../model/report.ts';
import { isInside, pathWithin, projectPath } from '../../platform/paths.ts';
import type { Destinations, OutputFile } from './destinations.ts';
import { isEarlierOutput } from './earlier-output.ts';

const MOST_LINKS = 40;

/** Where a write to this path would land, also through a link whose end is not there yet. */
function landingPlace(file: string, links = 0): string {
  // If a look at it fails, writing to that path will say what is wrong with it.
  const real = attempt(() => realpathSync.native(file));
  const folder = path.dirname(file);
  if (real !== undefined || folder === file) return real ?? file;
  const named = path.join(landingPlace(folder, links), path.basename(file));
  const end = links < MOST_LINKS && attempt(() => readlinkSync(named));
  return end ? landingPlace(path.resolve(path.dirname(named), end), links + 1) : named;
}

export const isSameFile = (one: string, other: string): boolean => landingPlace(one) === landingPlace(other);

/** A device or a pipe, such as /dev/stdout, holds nothing that could be lost. */
export const isStream = (file: string): boolean =>
  /^\/(dev\/(std|fd\/)|proc\/)/.test(file) || attempt(() => statSync(file).isFile()) === false;

const refusal = ({ file }: OutputFile, because: string, hint = 'Name another file.'): Diagnostic =>
  problem('output-refused', `${file} cannot be used as an output, because ${because}. Nothing was written.`, hint);

/** A site has pages and badges under many names, so all that it may write is told by where that lies. */
function isPartOfSite({ reporter }: OutputFile, place: string, site: string): boolean {
  const inSite = projectPath(landingPlace(site), place);
  if (inSite === 'report.json') return reporter !== 'json';
  return (
    isInside(landingPlace(site), place) && /^$|^(_upheld|badges|r)\/|^\.upheld-|(^|\/)(index|404)\.html$/.test(inSite)
  );
}

/** The one rule for every output: it replaces no input and no other output. An earlier output is no input. */
export async function clashOf(output: OutputFile, destinations: Destinations): Promise<Diagnostic | undefined> {
  const { root, files, site, inputs, savedReport } = destinations;
  const { file, kind, reporter } = output;
  if (isStream(file)) return undefined;
  const place = landingPlace(file);
  const ownName = [LOCK_FILE, CONFIG_FILE].find((name) => name === path.basename(place).toLowerCase());
  if (ownName) return refusal(output, `it would be a project's ${ownName}`);
  const input = inputs.find((one) => isSameFile(one, file));
  if (input !== undefined && !(input === savedReport && reporter === 'json')) {
    return refusal(output, 'this command reads it');
  }
  const first = files.find((other) => isSameFile(other.file, file));
  if (first !== output) return refusal(output, 'another output of this command goes there too');
  if (site && isPartOfSite(output, place, site)) return refusal(output, 'the site goes there too');

  // It looks like an earlier output, and may not have arrived yet.
  const { targets } = (await loadConfig(root)).config;
  const [target] =
    Object.entries(targets).find(([, { report }]) => report && isSameFile(path.resolve(root, report), file)) ?? [];
  if (target) return refusal(output, `it is the report of the target ${target}`);

  if (!attempt(() => statSync(file).size) || (await isEarlierOutput(file, kind))) return undefined;
  const { belongsToGit, mayBeInput } = await import('./project-file.ts');
  const top = landingPlace(root);
  // It may be known to the project by the name of a link, or by where that leads.
  const names = [pathWithin(top, place), pathWithin(path.resolve(root), path.resolve(file))].filter(
    (name) => name !== undefined,
  );
  const isKept =
    (await belongsToGit(place)) ||
    (await belongsToGit(path.resolve(file))) ||
    (await mayBeInput(top, names, destinations.spec ?? []));
  if (!isKept) return undefined;
  const hint = 'Name another file. If you no longer need this one, delete it first.';
  return refusal(output, `it is one of the project's own files, not an earlier ${kind} from Upheld`, hint);
}

/** Only the run shows for certain what is evidence: also an earlier output, or a file that is not there yet. */
export function evidenceClashes({ root, files }: Destinations, { requirements }: Report): Diagnostic[] {
  const outputs = files.filter(({ file }) => !isStream(file));
  if (outputs.length === 0) return [];
  const receipts = requirements.flatMap(({ checks }) => checks.flatMap((check) => check.receipts));
  const sought = new Set(receipts.flatMap((one) => (one.kind === 'read' || one.kind === 'exists' ? one.path : [])));
  const places = new Set([...sought].map((file) => landingPlace(path.resolve(root, file.replace(/!\/.*/s, '')))));
  return outputs
    .filter(({ file }) => places.has(landingPlace(file)))
    .map((output) => refusal(output, 'a check reads it as evidence'));
}
