import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { type Config, defaultConfig } from '../../model/config.ts';
import { messageOf, problem, Refusal } from '../../model/diagnostic.ts';
import { type Manifest, type Members, PACKED } from '../../model/pack.ts';
import type { Report } from '../../model/report.ts';
import type { Findings } from '../../model/sign-off-record.ts';
import type { Scope } from '../../platform/scope.ts';
import type { RunOptions } from '../../inputs/options.ts';
import { readProject } from '../../pipeline/project.ts';

export interface OpenPack {
  members: Members;
  report: Report;
  manifest: Manifest;
}

/** Writes `project/` to a folder that goes with the scope. */
export function unpackProject(members: Members, executable: Set<string>, scope: Scope): string {
  const root = scope.temporaryFolder('pack');
  // Git stops at this, so it takes neither the pack's files nor a folder above for a repository.
  writeFileSync(path.join(root, '.git'), '');
  for (const [name, bytes] of [...members].filter(([member]) => member.startsWith(PACKED.project))) {
    const file = path.join(root, name.slice(PACKED.project.length));
    try {
      mkdirSync(path.dirname(file), { recursive: true });
      writeFileSync(file, bytes, { flag: 'wx', mode: executable.has(name) ? 0o755 : 0o644 });
    } catch (error) {
      const cause = (error as NodeJS.ErrnoException).code ?? messageOf(error);
      throw new Refusal(
        problem('unusable-pack', `${name} cannot be unpacked on this disk (${cause}).`, 'Verify it on Linux.'),
      );
    }
  }
  return root;
}

/** The packed project as of its run. A stranger's config chooses no sandbox, and is granted nothing of this machine. */
export async function readUnpacked({ report, manifest }: OpenPack, options: RunOptions, runsCode: boolean) {
  let hadExtensions = false;
  function amend(config: Config): void {
    config.sandbox = { ...defaultConfig().sandbox, backend: options.sandbox ?? 'auto' };
    config.sources = [];
    hadExtensions = Object.values(config.extensions ?? {}).some((modules) => modules.length > 0);
    if (!runsCode) delete config.extensions;
  }
  const { spec, conventions, attributes } = manifest.reading;
  const { commit, startedAt } = report.run;
  const examine = (_record: unknown, file: string): Findings =>
    manifest.signOffs[file] ?? { signature: 'bad', changed: [] };
  const project = await readProject({
    ...options,
    spec,
    conventions,
    attributes,
    packed: { run: { commit, startedAt }, amend, examine },
  });
  return { project, hadExtensions };
}
