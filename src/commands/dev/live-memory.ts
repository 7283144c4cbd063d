import path from 'node:path';
import picomatch from 'picomatch';
import { createDocumentMemory } from '../../inputs/documents/load-documents.ts';
import type { Receipt } from '../../model/check.ts';
import { CONFIG_FILE } from '../../model/config.ts';
import type { Observation } from '../../model/worker-protocol.ts';
import type { FoundCheck } from '../../proofs/runner/lane.ts';
import { type FileRun, runFiles, type RunRequest } from '../../proofs/runner/run-checks.ts';
import type { openProjectSandbox } from '../../proofs/runner/project-sandbox.ts';

type Opened = ReturnType<typeof openProjectSandbox>;

const overlaps = (a: string, b: string) => a === b || a.startsWith(`${b}/`) || b.startsWith(`${a}/`);

function touches(receipt: Receipt, changed: string[]): boolean {
  // What a program reads is not known, so any change but one to a document may matter to it.
  if (receipt.kind === 'run') return changed.some((file) => !/\.(adoc|asciidoc|md|markdown)$/i.test(file));
  const [outer = ''] = (receipt.kind === 'glob' ? receipt.pattern : receipt.path).split('!/');
  if (outer === '' || outer.includes('[redacted]')) return true;
  const matches = picomatch(outer, { dot: true });
  return changed.some((file) => overlaps(file, outer) || matches(file));
}

/** An error or a capped list may leave reads without receipts, so such a run is never kept. */
const isAffected = ({ receipts, error, omitted }: Observation, changed: string[]) =>
  !!error || !!omitted?.receipts || receipts.some((receipt) => touches(receipt, changed));

/**
 * What `dev` keeps between refreshes: parsed documents, the sandbox, and runs that no change is known to touch.
 * A check can depend on more than its receipts show, so a kept run only serves until it has been repeated.
 */
export function createLiveMemory() {
  const kept = new Map<string, FileRun>();
  let opened: Awaited<Opened> | undefined;
  let reusable = kept;

  async function closeSandbox(): Promise<void> {
    await opened?.sandbox.close();
    opened = undefined;
  }

  return {
    documents: createDocumentMemory(),
    closeSandbox,
    hasResults: (): boolean => [...kept.values()].some(({ runs }) => runs.size > 0),

    /** Does a run that reuses no result and no sandbox. What is kept outlasts it, should it be aborted. */
    async afresh<Result>(run: () => Promise<Result>): Promise<Result> {
      await closeSandbox();
      reusable = new Map();
      return run().finally(() => (reusable = kept));
    },

    async sandbox(open: () => Opened): Opened {
      return (opened ??= await open());
    },

    async forget(changed: string[]): Promise<void> {
      // A standard's config holds the defaults of its parameters.
      if (changed.some((file) => path.posix.basename(file) === CONFIG_FILE)) kept.clear();
      // A sandbox knows what to hide, and the commit, from the time that it was opened.
      if (changed.some((file) => file === CONFIG_FILE || /(^|\/)\.env/.test(file))) await closeSandbox();
      for (const [file, { reply, runs }] of kept) {
        const sources = reply.type === 'loaded' ? [file, ...reply.imports] : changed;
        if (sources.some((source) => changed.some((other) => overlaps(source, other)))) kept.delete(file);
        for (const [check, { observation }] of runs) {
          const swapped = check.options.rejects?.flatMap((swaps) => Object.values(swaps)) ?? [];
          if (isAffected(observation, changed) || swapped.some((bad) => changed.includes(path.posix.normalize(bad))))
            runs.delete(check);
        }
      }
    },

    async runFiles({ choose: isWanted, ...request }: RunRequest): Promise<FileRun[]> {
      const isComplete = (run?: FileRun) => run?.checks.every((check) => run.runs.has(check) || !isWanted(check));
      const fresh = await runFiles({
        ...request,
        files: request.files.filter((file) => !isComplete(reusable.get(file))),
        choose(check) {
          const same = ([other]: [FoundCheck, unknown]) => JSON.stringify(other) === JSON.stringify(check);
          return [...(reusable.get(check.file)?.runs ?? [])].find(same)?.[1] ?? isWanted(check);
        },
      });
      for (const run of fresh) kept.set(run.file, run);
      return request.files.flatMap((file) => kept.get(file) ?? []);
    },
  };
}
