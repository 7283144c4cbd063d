import { importStandard } from '../init/import/import-standard.ts';
import { command } from './command.ts';
import type { Flags } from './flags.ts';

export { foundIn, offerLines } from '../init/detect/advice.ts';
export type { Imported } from '../init/import/import-standard.ts';
export type { UpdateChange } from '../init/import/update-changes.ts';

export type ImportOptions = Flags & { ref?: string; column?: string[] };

export const importCommand = command('import', (options, { select = [], ref, column }: ImportOptions) => {
  const [name = '', address] = select;
  return importStandard({ ...options, name, address, ref, columns: column }, options.scope);
});
