import { existsSync } from 'node:fs';
import path from 'node:path';
import { findPackage } from '../../inputs/standards/find-package.ts';
import { digestOf, packageFiles } from '../../inputs/standards/package-files.ts';
import { attempt } from '../../model/attempt.ts';
import type { ProofPackage } from '../../model/proof.ts';
import { BUILT_IN, standardHolding } from '../../model/standard.ts';
import { sha256 } from '../../platform/project-files.ts';
import type { Project, Results } from '../project.ts';

/** The innermost package that a path lies in: its folder, and its name. */
const IN_PACKAGE = /^(?:.*\/)?node_modules\/((?:@[^/]+\/)?[^/.][^/]*)(?=\/|$)/;

/** Each package's folders, since two versions of one may be installed, and the requirements that rest on it. */
type Uses = Map<string, { homes: Set<string>; ids: Set<string> }>;

function usesIn(project: Project, { results }: Results): Uses {
  const { root, checkout, config, requirements } = project;
  const uses: Uses = new Map();
  function add(name: string, folder: string, ids: string[]): void {
    const use = uses.get(name) ?? { homes: new Set(), ids: new Set() };
    use.homes.add(path.join(existsSync(path.join(root, folder)) ? root : checkout, folder));
    for (const id of ids) use.ids.add(id);
    uses.set(name, use);
  }
  const packaged = Object.entries(config.standards).flatMap(([standard, { folder, brought, package: named }]) => {
    const [home = folder, name = named] = named === undefined ? (IN_PACKAGE.exec(folder) ?? []) : [];
    const ids = requirements.filter((one) => one.standard === standard).map(({ id }) => id);
    return name !== undefined && brought?.checks.length ? { name, folder: home, ids } : [];
  });
  for (const { name, folder, ids } of packaged) add(name, folder, ids);
  for (const { file, proofData = [], requirements: ids } of results) {
    for (const used of [file, ...proofData]) {
      const [folder = '', name] = IN_PACKAGE.exec(used) ?? [];
      const standard = standardHolding(packaged, used);
      if (standard && standard.folder.length >= folder.length) add(standard.name, standard.folder, ids);
      else if (name !== undefined && name !== 'upheld') add(name, folder, ids);
    }
  }
  return uses;
}

/** An update may have taken every assertion out of a package, so one that a lock lists is looked for by its name. */
const homeOf = (name: string, { checkout }: Project): string[] | undefined =>
  name.startsWith(BUILT_IN) ? undefined : attempt(() => [findPackage(name, checkout, {})]);

function digestOfAll(homes: Iterable<string> = []): string | undefined {
  const present = [...homes].filter(existsSync);
  const digests = [...new Set(present.map((home) => digestOf(home, packageFiles(home))))].sort();
  return digests.length > 1 ? sha256(digests.join()) : digests[0];
}

/** The packages that hold proof, or held it when a lock was written. A pack has only part of each, so its report tells. */
export function proofPackages(project: Project, gathered: Results): ProofPackage[] {
  const uses = usesIn(project, gathered);
  const locked = { ...project.base?.lock.packages, ...project.lock.packages };
  return [...new Set([...uses.keys(), ...Object.keys(locked)])].sort().flatMap((name) => {
    const use = uses.get(name);
    const digest = project.packed ? project.packed.packages?.[name] : digestOfAll(use?.homes ?? homeOf(name, project));
    return digest === undefined ? [] : { name, digest, ...(use && { ids: [...use.ids] }) };
  });
}
