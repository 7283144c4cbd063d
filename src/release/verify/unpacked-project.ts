import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { type Config, defaultConfig } from '../../model/config.ts';
import { messageOf, problem, Refusal } from '../../model/diagnostic.ts';
import { type Manifest, type Members, PACKED } from '../../model/pack.ts';
import type { Report } from '../../model/report.ts';
import type { Findings } from '../../model/sign-off-record.ts';
import type { Scope } from '../../platform/scope.ts';
import type { RunOptions } from '../../inputs/options.ts';
import { readSnapshots } from '../../pipeline/read.ts';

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
export async function readUnpacked({ report, manifest }: OpenPack, given: RunOptions, runsCode: boolean) {
  const amend = (config: Config): Config => ({
    ...config,
    sandbox: { ...defaultConfig().sandbox, backend: given.sandbox ?? 'auto' },
    sources: [],
    extensions: runsCode ? config.extensions : undefined,
  });
  const { spec, conventions, attributes } = manifest.reading;
  const { commit, startedAt } = report.run;
  const examine = (_record: unknown, file: string): Findings =>
    manifest.signOffs[file] ?? { signature: 'bad', changed: [] };
  const options = { ...given, spec, conventions, attributes, startedAt, examine };
  const files = {
    root: given.root,
    checkout: given.root,
    packed: report,
    repository: async () => ({ commit, dirty: false, prefix: '' }),
  };
  const { now } = await readSnapshots(options, { files, amend });
  return { now, options };
}
