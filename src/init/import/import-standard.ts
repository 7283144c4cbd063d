import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { loadConfig } from '../../inputs/config/load-config.ts';
import { asProject } from '../../inputs/standards/as-project.ts';
import { isSections } from '../../inputs/documents/conventions/names.ts';
import { type Pin, PIN_FILE, readPin } from '../../inputs/standards/pin.ts';
import { CONFIG_FILE, type ConventionSetting, type Reading, type Standard } from '../../model/config.ts';
import { type Diagnostic, diagnosticsOf, Refusal, usage } from '../../model/diagnostic.ts';
import { didYouMean } from '../../model/nearest.ts';
import type { RunOptions } from '../../inputs/options.ts';
import { realRoot } from '../../inputs/snapshot/files.ts';
import { withoutCredentials } from '../../platform/git/remote.ts';
import { findFiles, projectPath, sha256 } from '../../platform/project-files.ts';
import type { Scope } from '../../platform/scope.ts';
import { shellWord } from '../../model/escape.ts';
import { leftOutOf, type Offer, upheldCommand } from '../detect/advice.ts';
import { FINE_CLAUSES } from '../detect/survey.ts';
import { writtenReading } from '../scaffold/config-text.ts';
import { isUpheldProject } from './brought-files.ts';
import { withStandard } from './config-entry.ts';
import { openSource } from './open-source.ts';
import { detectReading, leftOutside, loadStandard, readUpstream } from './read-upstream.ts';
import { refuseForeignFolder, replaceCopy } from './replace-copy.ts';
import { type UpdateChange, updateChanges } from './update-changes.ts';

interface Request extends Pick<RunOptions, 'root' | 'spec' | 'conventions' | 'attributes'> {
  name: string;
  /** As `URL` or `URL#REF`. Without it, the pin's source. */
  address: string | undefined;
  ref: string | undefined;
  /** For a CSV file, each as `USE=HEADER`. */
  columns?: string[] | undefined;
}

export interface Imported
  extends Pick<Pin, 'source' | 'ref' | 'commit'>, Pick<Standard, 'folder' | 'spec' | 'conventions'> {
  name: string;
  requirements: number;
  /** The part of the source's demands that they hold. */
  share?: number | undefined;
  /** `refining` counts the requirements that have a parent, and `blank` those with a parameter that has no value. */
  catalogue?: Pin['catalogue'] & { refining: number; withdrawn: number; blank: number };
  /** How many came with it, if it is an Upheld project. */
  checkFiles?: number;
  /** Of an update. */
  changes?: UpdateChange[];
  formerCommit?: string;
  candidates?: Offer[];
  diagnostics: Diagnostic[];
}

/** By git's rule: a colon before any slash makes an address, unless it follows a drive letter. */
const isPath = (url: string) => !/^[^/\\]{2,}:/.test(url);

const asWritten = (setting: ConventionSetting) =>
  typeof setting === 'string' ? setting : { ...setting, line: undefined };

function sourceOf({ name, address, ref }: Request, root: string, pin: Pin | undefined, names: string[]) {
  const form = address && existsSync(address) ? /^(.+)$/s : /^([^#]+)(?:#(.*))?$/s;
  const [, given, fragment] = form.exec(address ?? '') ?? [];
  if (fragment && ref !== undefined && fragment !== ref)
    throw usage('The URL and --ref name two refs.', 'Drop one of them.');
  const written = given ?? (address === undefined ? pin?.source : undefined);
  if (written === undefined) {
    const hint = `Give its address: upheld import ${name} URL`;
    throw usage(
      `No source is known for ${name}.`,
      didYouMean(
        name,
        names.filter((other) => other !== name),
        hint,
      ),
    );
  }
  // A path on the command line starts from the working folder, and one in a pin from the project.
  const url = isPath(written) ? path.resolve(given ? '.' : root, written) : written;
  const source = !isPath(written)
    ? withoutCredentials(url)
    : path.isAbsolute(written)
      ? url
      : projectPath(root, url) || '.';
  return { url, source, ref: ref ?? (given ? fragment || undefined : pin?.ref) };
}

function formerPinOf(root: string, folder: string, { address }: Request): Pin | undefined {
  try {
    return readPin(root, folder);
  } catch (error) {
    if (address !== undefined) return undefined;
    throw new Refusal(...diagnosticsOf(error).map((fault): Diagnostic => ({ ...fault, severity: 'error' })));
  }
}

/** The flag cannot name the `root` of sections, so it must not replace an entry that does: every ID would change. */
function documentsAsked({ spec, conventions }: Request, known: Standard | undefined): Partial<Reading> {
  const isAsBefore = conventions?.join() === 'sections' && known?.conventions.some(isSections);
  return { spec, ...(!isAsBefore && { conventions }) };
}

/** What the entry must be told, so that it reads the pages that a catalogue becomes. */
function pagesOfCatalogue(known: Standard | undefined, formerPin: Pin | undefined): Partial<Reading> {
  if (known && formerPin?.catalogue) return {};
  return { spec: ['*.md'], ...(known?.conventions.length && { conventions: [] }) };
}

/** Copies a standard, or updates the copy. Nothing of the project is written until all of it has been read. */
export async function importStandard(request: Request, scope: Scope): Promise<Imported> {
  const { name, attributes, columns } = request;
  if (!/^[\p{L}\p{N}][\p{L}\p{N}_-]*$/u.test(name)) {
    throw usage(
      `"${withoutCredentials(name)}" is not a valid name for a standard.`,
      'Write upheld import NAME URL, with letters, digits, - and _ in NAME.',
    );
  }
  const root = realRoot(request.root);
  const { config, written, diagnostics: faults } = await loadConfig(root);
  if (faults.length > 0) throw new Refusal(...faults);
  const known = Object.hasOwn(config.standards, name) ? config.standards[name] : undefined;
  if (known?.package !== undefined) {
    throw usage(
      `${name} comes from the package ${known.package}.`,
      'Update that package, or import under another name.',
    );
  }
  const folder = path.posix.normalize(known?.folder ?? `standards/${name}`).replace(/\/$/, '');
  refuseForeignFolder(root, folder);
  const formerPin = formerPinOf(root, folder, request);
  const { url, source, ref } = sourceOf(request, root, formerPin, Object.keys(config.standards));

  const address = request.address === undefined ? [] : [withoutCredentials(request.address).replace(/#.*/s, '')];
  const command = [
    upheldCommand('import', request.root),
    ...[name, ...address, ...(ref ? ['--ref', ref] : [])].map(shellWord),
  ].join(' ');
  const isDocuments = request.conventions !== undefined;
  const wanted = { url, ref, spec: request.spec, isDocuments, columns, formerPin, project: root, command };
  const upstream = await openSource(wanted, scope);
  const { commit, catalogue, withdrawn = 0 } = upstream;
  const { spec, conventions } = catalogue ? pagesOfCatalogue(known, formerPin) : documentsAsked(request, known);
  // A catalogue's pages say themselves how they are cut into clauses.
  const base = known ?? (catalogue ? { conventions: [] } : FINE_CLAUSES);
  const asciidoc = attributes && { attributes: { ...known?.asciidoc?.attributes, ...attributes } };
  const given: Partial<Reading> = {
    ...(spec && { spec }),
    ...(conventions && { conventions }),
    ...(asciidoc && { asciidoc }),
  };
  // A copy that was made without its checks stays so, until its entry asks for them.
  const checks = !catalogue && (known?.checks ?? (!formerPin && (await isUpheldProject(upstream.root))));
  const stated = written?.standards?.[name] ?? {};
  const entry: Standard = { spec: [], conventions: [], ...known, folder };
  const project = checks ? (await asProject(entry, { ...stated, ...given }, upstream.root)).standard : undefined;
  const { reading, others, chosen } = project
    ? { reading: project, others: [], chosen: undefined }
    : await detectReading(upstream.root, { ...base, ...given }, command, known !== undefined);
  const standard: Standard = project ?? { ...base, ...given, ...reading, folder };
  const { requirements, licence, files, diagnostics, home } = await readUpstream(
    upstream.root,
    name,
    standard,
    command,
    scope,
  );

  const former = known?.checks ? (await asProject(entry, stated, path.join(root, folder))).standard : known;
  const before =
    former && existsSync(path.join(root, folder, PIN_FILE)) ? await loadStandard(root, name, former) : undefined;
  const outside = before && !catalogue && !project ? await leftOutside(home, name, standard, files, requirements) : [];
  const hashes = Object.fromEntries([...files].map(([file, content]) => [file, sha256(content)]));
  const pin: Pin = { version: 1, source, ref, commit, catalogue, licence, files: hashes };
  const saved = existsSync(path.join(root, CONFIG_FILE)) ? readFileSync(path.join(root, CONFIG_FILE), 'utf8') : '';
  const settings = known || project ? given : writtenReading(standard);
  const configText = withStandard(saved, name, { ...settings, ...(project && !known?.checks && { checks: true }) });
  scope.signal?.throwIfAborted();
  const notices = replaceCopy(root, {
    folder,
    files: new Map<string, Buffer | string>([...files, [PIN_FILE, `${JSON.stringify(pin, null, 2)}\n`]]),
    formerPin,
    configText: configText === saved ? undefined : configText,
  });
  return {
    name,
    folder,
    source,
    ref,
    commit,
    spec: reading.spec,
    requirements: requirements.length,
    share: chosen?.share,
    ...(project && { checkFiles: findFiles(home, project.brought.checks).length }),
    conventions: reading.conventions.map(asWritten),
    ...(catalogue && {
      catalogue: {
        ...catalogue,
        refining: requirements.filter(({ refines }) => refines.length > 0).length,
        withdrawn,
        blank: requirements.filter(({ blanks }) => blanks).length,
      },
    }),
    ...(before && {
      formerCommit: formerPin?.commit,
      changes: updateChanges(root, config, before.requirements, requirements),
    }),
    ...(others.length > 0 && { candidates: others }),
    diagnostics: [...upstream.diagnostics, ...leftOutOf(chosen ?? {}), ...diagnostics, ...outside, ...notices],
  };
}
