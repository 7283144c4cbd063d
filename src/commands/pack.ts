import { evaluate } from '../pipeline/evaluate.ts';
import { gatherResults } from '../proofs/gather/gather-results.ts';
import { type PackFlags, preparePack } from '../release/pack/pack.ts';
import { command } from './command.ts';
import type { Flags } from './flags.ts';
import { readWithAdvice } from './read-project.ts';

export type PackOptions = Flags & PackFlags;

export const pack = command('pack', async (asked, flags: PackOptions, outputs) => {
  const options = { ...asked, ci: true };
  // Left from an earlier run, they would count as uncommitted changes.
  outputs.clearEarlier();
  const { files, writePack } = await preparePack(options, flags);
  const snapshots = await readWithAdvice(options, { files });
  const evaluation = await evaluate({ ...snapshots, results: gatherResults }, options);
  outputs.spareEvidence(evaluation.report);
  return outputs.publish(evaluation, evaluation.report.gate.verdict === 'invalid' ? [] : await writePack(evaluation));
});
