import { createInterface } from 'node:readline';
import { usage } from '../../model/diagnostic.ts';
import { renderDraft } from '../../outputs/reporters/terminal/sign-offs.ts';
import { plain } from '../../outputs/wording/plain-text.ts';
import { sign, type SignOptions } from '../../commands/sign.ts';
import type { CliFlags } from './flags.ts';
import { print, printDiagnostics, printJson, styleOf } from './output.ts';

/** The end of the input is a no. */
async function agrees(): Promise<boolean> {
  process.stderr.write('Sign? [y/N] ');
  const answers = createInterface({ input: process.stdin, terminal: false });
  const { value = '' } = await answers[Symbol.asyncIterator]().next();
  answers.close();
  if (!process.stdin.isTTY) process.stderr.write('\n');
  return /^y(es)?$/i.test(value.trim());
}

export async function run({ yes, json, ...flags }: CliFlags & SignOptions & { yes?: boolean }): Promise<number> {
  const { record, diagnostics, write } = await sign(flags);
  const forPeople = json ? process.stderr : process.stdout;
  print(forPeople, renderDraft(record, styleOf(forPeople)));
  printDiagnostics(diagnostics);
  if (!yes && !(await agrees())) {
    throw usage('Nothing was signed.', 'Answer y, or give --yes.');
  }
  const written = await write();
  if (json) printJson({ ...written, diagnostics });
  else
    print(
      process.stdout,
      plain(`Wrote ${written.file}${flags.key ? '' : ', unsigned'}. Run \`upheld accept\`, and commit both.`),
    );
  return 0;
}
