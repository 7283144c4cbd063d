import { auditProject } from '../proofs/audit/audit-project.ts';
import type { AuditBounds } from '../proofs/runner/audit-check.ts';
import { command } from './command.ts';
import type { Flags } from './flags.ts';
import { readSoundProject } from './read-project.ts';

export type AuditOptions = Flags & AuditBounds;

export const audit = command('audit', async (options, { seed, limit }: AuditOptions) =>
  auditProject(await readSoundProject(options), options, { seed, limit }),
);
