import type { BoundResult } from '../../model/check.ts';
import { diagnosticsOf } from '../../model/diagnostic.ts';
import type { Proof } from '../../model/proof.ts';
import { keysOf, type Overlay } from '../../model/worker-protocol.ts';
import { loadProblem } from '../runner/check-files.ts';
import type { Side } from './source/side.ts';
import { type FileRun, runFiles, type RunRequest } from '../runner/run-checks.ts';
import type { RunOptions } from '../../inputs/options.ts';
import type { Project } from '../project.ts';
import { openProjectSandbox, workerSettings } from '../runner/project-sandbox.ts';

export type Rerunner = Awaited<ReturnType<typeof openRerunner>>;

/** A sandbox that will not open or start is no fault of the change: the proofs are then compared, but not run. */
async function unlessRefused<T>(work: Promise<T>): Promise<T | undefined> {
  return work.catch((error: unknown) => void diagnosticsOf(error));
}

/** Loads and runs check files under an overlay. `--unsandboxed` vouches for the working tree only, so it is not heeded. */
export async function openRerunner(project: Project, options: RunOptions) {
  const { sandbox } = (await unlessRefused(openProjectSandbox(project))) ?? {};
  const settings = workerSettings(project);

  async function run(
    side: Side,
    overlay: Overlay,
    request: Pick<RunRequest, 'files' | 'choose' | 'targetsOf'>,
  ): Promise<FileRun[]> {
    if (!sandbox) return [];
    const place = { root: project.root, sandbox, workers: options.workers, signal: options.scope?.signal };
    const runs = runFiles({
      ...place,
      ...request,
      settings: { ...settings, targets: side.targets, overlay },
    });
    return (await unlessRefused(runs)) ?? [];
  }

  return {
    async load(side: Side, overlay: Overlay) {
      const fileRuns = await run(side, overlay, { files: [...side.files.keys()], choose: () => false });
      return new Map(fileRuns.map(({ file, reply }) => [file, reply]));
    },
    run(side: Side, overlay: Overlay, proofs: Proof[]): Promise<FileRun[]> {
      const wanted = new Set(proofs.flatMap(keysOf));
      return run(side, overlay, {
        files: [...new Set(proofs.map(({ file }) => file))],
        targetsOf: (file) => side.files.get(file),
        choose: (check) => keysOf(check).some((key) => wanted.has(key)),
      });
    },
    close: async () => sandbox?.close(),
  };
}

/** The result of a proof whose file was loaded for a replay, but did not declare it. */
export function undeclared(
  { requirements, name, file, line, target }: Proof,
  { reply }: FileRun,
  redact: (text: string) => string,
): BoundResult {
  const error = { message: redact(loadProblem(file, reply)?.message ?? `${file} no longer declares it.`) };
  const seen = { assertions: [], receipts: [], missing: [] };
  return { requirements, name, file, line, outcome: 'error', ...seen, error, ...(target !== undefined && { target }) };
}
