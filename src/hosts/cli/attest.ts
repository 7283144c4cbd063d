import { existsSync, lstatSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { messageOf, problem, Refusal } from '../../model/diagnostic.ts';
import { attestProject } from '../../commands/configured-sandbox.ts';
import { renderAttestation } from '../../outputs/reporters/terminal/attestation.ts';
import { type Flags, runOptions } from './flags.ts';
import { print, printDiagnostics, printJson, styleOf } from './output.ts';

/** Without `text`, only removes the file. A link or a device, such as /dev/stdout, is emptied instead. */
function replaceFile(file: string, text?: string): void {
  try {
    if (lstatSync(file, { throwIfNoEntry: false })?.isFile()) rmSync(file);
    else if (existsSync(file)) writeFileSync(file, '');
    if (text === undefined) return;
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text);
  } catch (error) {
    throw new Refusal(problem('unwritable', `${file} cannot be written: ${messageOf(error)}`, 'Name another file.'));
  }
}

export async function run({ out, ...flags }: Flags & { out?: string }): Promise<number> {
  // However this run ends, no check may take an earlier bundle for its result.
  if (out !== undefined) replaceFile(out);
  const { bundle, probes, diagnostics } = await attestProject(runOptions(flags));
  if (out !== undefined) replaceFile(out, `${JSON.stringify(bundle, null, 2)}\n`);
  printDiagnostics(diagnostics);
  if (flags.json) printJson(bundle);
  else print(process.stdout, renderAttestation({ ...bundle, probes }, out, styleOf(process.stdout)));
  return bundle.probes.some(({ verdict }) => verdict === 'FAIL') ? 1 : 0;
}
