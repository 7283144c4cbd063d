import { list } from '../../commands/list.ts';
import { isProblem } from '../../model/diagnostic.ts';
import { renderList } from '../../outputs/reporters/terminal/list.ts';
import { plain } from '../../outputs/wording/plain-text.ts';
import type { CliFlags } from './flags.ts';
import { print, printDiagnostics, printJson, styleOf } from './output.ts';

export async function run(flags: CliFlags & { unmarked?: boolean }): Promise<number> {
  const listing = await list(flags);
  if (flags.json) printJson(listing);
  else if (listing.unmarked) {
    printDiagnostics(listing.diagnostics);
    for (const { file, line, text } of listing.unmarked) print(process.stdout, plain(`${file}:${line}  ${text}`));
    print(process.stdout, `MUST sentences outside any requirement: ${listing.unmarked.length}`);
  } else print(process.stdout, renderList(listing, styleOf(process.stdout)));
  return listing.diagnostics.some(isProblem) ? 2 : 0;
}
