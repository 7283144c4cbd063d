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

const TITLES = {
  reworded: 'Reworded',
  removed: 'Removed',
  added: 'Added',
  edited: 'With another title, tag or parent',
};

const changeLines = ({ id, before, now, movedTo, checks, signOffs }: UpdateChange): string[] => [
  movedTo ? `${id} (its text is now ${movedTo}, so whatever names it needs that ID)` : id,
  ...indent([
    ...(before === undefined ? [] : [`- ${before.replace(/\s+/g, ' ')}`]),
    ...(now === undefined ? [] : [`+ ${now.replace(/\s+/g, ' ')}`]),
    ...checks.map(({ file, name }) => `check: ${name === undefined ? file : `${name} (${file})`}`),
    ...signOffs.map((file) => `sign-off: ${file}`),
  ]),
];

function catalogueLines({ name, requirements, catalogue }: Imported): string[] {
  if (!catalogue) return [];
  const { format, refining, withdrawn, blank } = catalogue;
  const parts = refining > 0 ? `: ${requirements - refining} at the top, and ${refining} below them` : '';
  return [
    `Found ${count(requirements, 'requirement')} in the ${format} catalogue${parts}.`,
    withdrawn > 0 ? `Withdrawn (shown, but not counted): ${withdrawn}.` : [],
    blank > 0
      ? `With blanks: ${blank}. Each can pass once standards.${name}.params in upheld.yaml fills its blanks.`
      : [],
  ].flat();
}

function summary(imported: Imported): string {
  const { name, folder, source, commit, formerCommit, changes, candidates, catalogue } = imported;
  const from = formerCommit && formerCommit !== commit ? ` from ${formerCommit.slice(0, 7)}` : '';
  const done = changes ? `Updated ${name}${commit ? from : ''}` : `Imported ${name} into ${folder},`;
  const origin = commit ? `${changes ? 'to' : 'at'} ${commit.slice(0, 7)} of ${source}` : `from ${source}`;
  const needsReason = changes?.some(({ kind }) => kind === 'reworded' || kind === 'removed');
  const orphans = changes?.some(({ kind, movedTo, checks }) => kind === 'removed' && !movedTo && checks.length > 0);
  return page([
    [`${done} ${origin}.`, ...(catalogue ? catalogueLines(imported) : [foundIn(imported)])],
    imported.checkFiles
      ? [`It brings ${count(imported.checkFiles, 'check file')}. They run in your sandbox, on your files.`]
      : [],
    candidates ? ['Also found, but not used:', ...offerLines(candidates)] : [],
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
