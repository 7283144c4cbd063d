import { list } from '../../api.ts';
import { isProblem } from '../../model/diagnostic.ts';
import { renderList } from '../../outputs/reporters/terminal/list.ts';
import { plain } from '../../outputs/wording/plain-text.ts';
import type { Flags } from './flags.ts';
import { onRefusal, print, printDiagnostics, printJson, styleOf } from './output.ts';

export async function run({ json, ...flags }: Flags & { unmarked?: boolean }, select: string[]): Promise<number> {
  const listing = await list({ ...flags, select }, { onRefusal });
  if (json) printJson(listing);
  else if ('unmarked' in listing && listing.unmarked) {
    printDiagnostics(listing.diagnostics);
    for (const { file, line, text } of listing.unmarked) print(process.stdout, plain(`${file}:${line}  ${text}`));
    print(process.stdout, `MUST sentences outside any requirement: ${listing.unmarked.length}`);
  } else print(process.stdout, renderList(listing, styleOf(process.stdout)));
  return listing.diagnostics.some(isProblem) ? 2 : 0;
}
