import { audit, type AuditOptions } from '../../commands/audit.ts';
import { renderAudit } from '../../outputs/reporters/terminal/audit.ts';
import type { CliFlags } from './flags.ts';
import { printResult } from './output.ts';
import { withProgress } from './progress.ts';

export async function run(flags: CliFlags & AuditOptions): Promise<number> {
  const result = await withProgress((hooks) => audit(flags, hooks), 'checks audited');
  printResult(flags, result, renderAudit);
  return result.exitCode;
}
