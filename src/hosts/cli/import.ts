import { foundIn, offerLines } from '../../init/detect/advice.ts';
import { type Imported, importStandard } from '../../init/import/import-standard.ts';
import type { UpdateChange } from '../../init/import/update-changes.ts';
import { count, indent, page, section } from '../../outputs/wording/layout.ts';
import { plain } from '../../outputs/wording/plain-text.ts';
import { withScope } from '../../platform/scope.ts';
import { type Flags, runOptions } from './flags.ts';
import { print, printDiagnostics, printJson } from './output.ts';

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

export async function run(
  { ref, ...flags }: Flags & { ref?: string },
  [name = '', address]: string[],
): Promise<number> {
  const result = await withScope(undefined, (scope) =>
    importStandard({ ...runOptions(flags), name, address, ref }, scope),
  );
  if (flags.json) printJson({ version: 1, ...result });
  else {
    printDiagnostics(result.diagnostics);
    print(process.stdout, plain(summary(result)));
  }
  return 0;
}
