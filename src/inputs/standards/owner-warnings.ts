import { CONFIG_FILE, type Config } from '../../model/config.ts';
import { type Diagnostic, formatPlace, isProblem, warning } from '../../model/diagnostic.ts';
import { groupBy } from '../../model/group-by.ts';
import { standardHolding } from '../../model/standard.ts';

/** Only its owner can mend a standard's text, so all the warnings about one become a single line. */
export function withOwnersWarningsJoined(
  diagnostics: Diagnostic[],
  { standards }: Pick<Config, 'standards'>,
): Diagnostic[] {
  const holders = Object.entries(standards).map(([name, standard]) => ({
    ...standard,
    name,
    folder: standard.folder.replace(/^\.\/|\/$/g, ''),
  }));
  const holderOf = (one: Diagnostic) => (isProblem(one) ? undefined : standardHolding(holders, one.file ?? ''));
  return [...groupBy(diagnostics, holderOf)].flatMap(([standard, some]) => {
    const [first] = some;
    if (!standard || !first) return some;
    const count = some.length === 1 ? '1 warning' : `${some.length} warnings`;
    const message = `The text of the standard "${standard.name}" has ${count} for its owner. The first is at ${formatPlace(first)}. ${first.message}`;
    const command = standard.brought ? `upheld list --root ${standard.folder}` : `upheld import ${standard.name}`;
    const hint = some.length === 1 ? first.hint : `\`${command}\` prints them all.`;
    return warning('standard-text', message, hint, { file: CONFIG_FILE, line: standard.line });
  });
}
