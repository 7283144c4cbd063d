import { NEEDS } from '../model/check.ts';
import { command } from './command.ts';
import { openConfiguredSandbox } from './configured-sandbox.ts';

export const preflight = command('preflight', async (options) => {
  const { sandbox, diagnostics } = await openConfiguredSandbox(options);
  const granted = await sandbox.preflight([...NEEDS]);
  return { info: { ...sandbox.info, preflight: granted }, diagnostics };
});
