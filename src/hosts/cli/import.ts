import {
  foundIn,
  importCommand,
  type Imported,
  type ImportOptions,
  offerLines,
  type UpdateChange,
} from '../../commands/import.ts';
import { count, indent, page, section } from '../../outputs/wording/layout.ts';
import { plain } from '../../outputs/wording/plain-text.ts';
import type { CliFlags } from './flags.ts';
import { printResult } from './output.ts';

const TITLES = { reworded: 'Reworded', removed: 'Removed', added: 'Added', edited: 'With another title or other tags' };

const changeLines = ({ id, before, now, checks, signOffs }: UpdateChange): string[] => [
  id,
  ...indent([
    ...(before === undefined ? [] : [`- ${before.replace(/\s+/g, ' ')}`]),
    ...(now === undefined ? [] : [`+ ${now.replace(/\s+/g, ' ')}`]),
    ...checks.map(({ file, name }) => `check: ${name === undefined ? file : `${name} (${file})`}`),
    ...signOffs.map((file) => `sign-off: ${file}`),
  ]),
];

function summary({ name, folder, source, commit, formerCommit, changes, candidates, ...found }: Imported): string {
  const from = formerCommit && formerCommit !== commit ? ` from ${formerCommit.slice(0, 7)}` : '';
  const done = changes ? `Updated ${name}${from} to` : `Imported ${name} into ${folder}, at`;
  const needsReason = changes?.some(({ kind }) => kind === 'reworded' || kind === 'removed');
  const orphans = changes?.some(({ kind, checks }) => kind === 'removed' && checks.length > 0);
  return page([
    [`${done} ${commit.slice(0, 7)} of ${source}.`, foundIn(found)],
    candidates ? ['Also seen, and left out:', ...offerLines(candidates)] : [],
    ...Object.entries(TITLES).map(([kind, title]) => {
      const some = changes?.filter((change) => change.kind === kind) ?? [];
      return section(`${title}: ${count(some.length, 'requirement')}`, some.flatMap(changeLines));
    }),
    changes?.length === 0 ? ['No requirement has changed.'] : [],
    [
      `Next: ${orphans ? 'delete the checks of what was removed, ' : ''}upheld check, then upheld accept${needsReason ? ' --reason "…"' : ''}`,
    ],
  ]);
}

export async function run(flags: CliFlags & ImportOptions): Promise<number> {
  const result = await importCommand(flags);
  printResult(flags, { version: 1, ...result }, () => plain(summary(result)));
  return 0;
}
