import path from 'node:path';
import { escapePath } from 'tinyglobby';
import { CONFIG_FILE, type Config, type Standard } from '../../model/config.ts';
import { type Diagnostic, diagnosticsOf, type Place, problem, Refusal } from '../../model/diagnostic.ts';
import { isInstalled } from '../../model/standard.ts';
import type { LoadedConfig } from '../config/load-config.ts';
import { valueFaults } from '../config/parameters.ts';
import { broughtRules } from './brought-rules.ts';
import { locate, type Location, topOf, type User } from './locate.ts';
import { asProject } from './as-project.ts';

/** A config that names standards: the project's, or that of a standard. */
interface Parent extends LoadedConfig {
  location: Location;
  /** Absent for the project. */
  standard?: { name: string; line: number | undefined };
}

/** The config, with what the standards have added so far. */
interface Gathered extends Config {
  /** For each name, the place that gave it first. */
  named: Map<string, Place>;
  diagnostics: Diagnostic[];
}

const configFileOf = ({ folder }: Location) => path.posix.join(folder, CONFIG_FILE);

const placeIn = (parent: Parent, { line, lines }: Standard, key = ''): Place => ({
  file: configFileOf(parent.location),
  line: lines?.[key] ?? line,
});

function clash(name: string, first: Place, { standard }: Parent): Diagnostic {
  const message = `The standard "${standard?.name}" brings one named "${name}", and so does ${first.file}:${first.line}.`;
  const hint = 'Remove one of the two entries, or give it another name.';
  return problem(
    'standard-clash',
    message,
    hint,
    first.file === CONFIG_FILE ? first : { file: CONFIG_FILE, line: standard?.line },
  );
}

async function take(user: User, parent: Parent, name: string, given: Standard, gathered: Gathered): Promise<void> {
  const written = parent.written?.standards?.[name] ?? {};
  const at = placeIn(parent, given, 'package');
  const entry: Standard = parent.standard ? { ...given, line: parent.standard.line, lines: {} } : given;
  if (written.package !== undefined && written.folder !== undefined) {
    throw new Refusal(problem('config', `The standard "${name}" has both a package and a folder.`, 'Keep one.', at));
  }
  if (entry.package === undefined && !entry.checks) {
    const folder = parent.standard ? path.posix.join(parent.location.folder, entry.folder) : entry.folder;
    gathered.standards[name] = { ...entry, folder };
    return;
  }

  const taken = Object.values(gathered.standards).map(({ folder }) => folder);
  const location = await locate(user, name, entry, { parent: parent.location, taken, at });
  const { folder, home } = location;
  if (taken.includes(folder)) {
    throw new Refusal(problem('standard-clash', `Two standards have the folder ${folder}.`, 'Remove one of them.', at));
  }
  const { standard, own } = await asProject({ ...entry, folder }, written, home);
  const placeOf = (key: string) => placeIn(parent, given, `params.${key}`);
  gathered.diagnostics.push(...valueFaults(name, own.config.params ?? {}, entry.params ?? {}, placeOf));
  gathered.standards[name] = standard;

  const { brought } = standard;
  brought.standards = await takeAll(user, { ...own, location, standard: { name, line: entry.line } }, gathered);
  const rules = broughtRules(own.config, { name, folder, others: brought.standards }, entry.line);
  gathered.annotate.push(...rules.annotate);
  gathered.decisions.push(...rules.decisions);
  gathered.redact = [...new Set([...gathered.redact, ...own.config.redact])];
  // Nothing in its folder is evidence of the project. What is installed is held by its digest in the lock.
  if (!isInstalled(folder)) gathered.proofs.push(`${escapePath(folder)}/**`);
}

/** Gives the names of the standards that a config names, and of those that they bring along. */
async function takeAll(user: User, parent: Parent, gathered: Gathered): Promise<string[]> {
  const before = gathered.named.size;
  const free = Object.entries(parent.config.standards).filter(([name, entry]) => {
    const first = gathered.named.get(name);
    if (first) gathered.diagnostics.push(clash(name, first, parent));
    else gathered.named.set(name, placeIn(parent, entry));
    return !first;
  });
  for (const [name, entry] of free) {
    await take(user, parent, name, entry, gathered).catch((error: unknown) => {
      gathered.diagnostics.push(...diagnosticsOf(error));
    });
  }
  return [...gathered.named.keys()].slice(before);
}

/**
 * The config with all that its standards bring. Their `sandbox`, `approvers`, `waivers`, `notApplicable` and `reveal`
 * are never taken: a standard grants itself nothing.
 */
export async function withStandards(user: User, loaded: LoadedConfig): Promise<LoadedConfig> {
  const own = structuredClone(loaded.config);
  const gathered: Gathered = { ...own, standards: {}, annotate: [], named: new Map(), diagnostics: [] };
  await takeAll(user, { ...loaded, location: topOf(user) }, gathered);
  // A later entry wins, so the project's own come last.
  gathered.annotate.push(...own.annotate);
  const { named, diagnostics, ...config } = gathered;
  return { ...loaded, config, diagnostics: [...loaded.diagnostics, ...diagnostics] };
}
