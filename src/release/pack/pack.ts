import { existsSync, lstatSync, mkdirSync, realpathSync } from 'node:fs';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { loadConfig } from '../../inputs/config/load-config.ts';
import { type Diagnostic, problem, Refusal, usage, warning } from '../../model/diagnostic.ts';
import { git } from '../../platform/git/git.ts';
import { repositoryState, uncommittedIn } from '../../platform/git/repository.ts';
import { changingOutput } from '../../platform/output-file.ts';
import { isInside, pathWithin } from '../../platform/paths.ts';
import { findChromium } from '../../proofs/sandbox/host/host-programs.ts';
import type { Evaluation } from '../../pipeline/evaluate.ts';
import type { RunOptions } from '../../inputs/options.ts';
import { realRoot, workingTree } from '../../inputs/snapshot/files.ts';
import { someOf } from '../../model/some-of.ts';
import { assemblePack } from './assemble.ts';

export interface PackFlags {
  out: string;
  withEvidence?: boolean;
  pdf?: boolean;
  key?: string;
  as?: string;
}

async function refuseUncommitted(root: string, earlierPack?: string): Promise<never> {
  const files = await uncommittedIn(root, earlierPack);
  const message = `A pack holds one commit, but there are uncommitted changes${files.length > 0 ? `: ${someOf(files)}` : ''}.`;
  throw new Refusal(problem('uncommitted', message, 'Commit or ignore them, or pack a commit with --at HEAD.'));
}

/** It runs on the host, so one that lies in the project is not used. */
async function chromiumFor(root: string): Promise<string> {
  const { chromium } = (await loadConfig(root)).config.sandbox;
  const found = [findChromium(root), chromium && findChromium(root, chromium)].find(
    (file) => file && !isInside(root, file),
  );
  if (found) return found;
  throw new Refusal(problem('pdf-failed', '--pdf needs Chromium, which was not found.', 'Install it, or drop --pdf.'));
}

const writeWhole = (out: string, zip: Uint8Array): void =>
  changingOutput(out, () => {
    mkdirSync(path.dirname(out), { recursive: true });
    writeFileAtomic.sync(out, Buffer.from(zip.buffer, zip.byteOffset, zip.length));
  });

/** Refuses early what can be, and gives the step that writes the pack. An earlier pack stays until that has worked. */
export async function preparePack(options: RunOptions, { out, withEvidence = false, pdf, key, as }: PackFlags) {
  if (!/\.zip$/i.test(out) || lstatSync(path.resolve(out), { throwIfNoEntry: false })?.isFile() === false) {
    throw usage(`${out} is not a valid name for a pack.`, 'Give --out a plain file whose name ends in .zip.');
  }
  if (!key !== !as) throw usage('--key and --as go together.', 'Give the key, and the name that `signers` has for it.');
  const root = realRoot(options.root);
  const chromium = pdf ? await chromiumFor(root) : undefined;
  // The pack that this one replaces is no uncommitted work.
  const earlierPack = existsSync(out) ? pathWithin(root, realpathSync(out)) : undefined;
  const state = options.at === undefined ? await repositoryState(root, earlierPack) : undefined;
  const isUnborn = state?.commit === null && (await git(root, 'rev-parse', '--git-dir')) !== undefined;
  if (state?.dirty || isUnborn) await refuseUncommitted(root, earlierPack);

  async function writePack(evaluation: Evaluation): Promise<Diagnostic[]> {
    const { report } = evaluation;
    const { spec, conventions, attributes } = options;
    const signer = key && as ? { name: as, key } : undefined;
    const { zip, diagnostics } = await assemblePack(evaluation, {
      withEvidence,
      reading: { spec, conventions, attributes },
      chromium,
      signer,
    });
    if (state) {
      const { commit, dirty } = await repositoryState(root, earlierPack);
      if (dirty || commit !== state.commit) await refuseUncommitted(root, earlierPack);
    }
    writeWhole(out, zip);
    if (report.run.commit === null) {
      diagnostics.push(
        warning('pack-no-commit', 'The project is not in git, so the pack names no commit.', 'Commit it first.'),
      );
    }
    return diagnostics;
  }

  return { files: state && { ...workingTree(root), repository: async () => state }, writePack };
}
