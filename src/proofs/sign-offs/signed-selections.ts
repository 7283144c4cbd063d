import { unselectedOf } from '../../inputs/snapshot/select.ts';
import type { Snapshot } from '../../inputs/snapshot/snapshot.ts';
import { CONFIG_FILE } from '../../model/config.ts';
import { type Diagnostic, warning } from '../../model/diagnostic.ts';
import { canonicalJson, type SignedConfig } from '../../model/sign-off-record.ts';
import { someOf } from '../../model/some-of.ts';

/** Each `select` of the config as it now reads, with what it leaves out, or would once it is signed. */
export function selectionTerms({
  config,
  asWritten,
  unselected = [],
}: Snapshot): NonNullable<SignedConfig['selections']> {
  const leftOut = unselectedOf(asWritten.requirements, config);
  const all = [...unselected, ...asWritten.requirements.filter(({ id }) => leftOut.has(id))];
  return Object.entries(config.standards).flatMap(([standard, { select }]) => {
    const hashes = all.filter((one) => one.standard === standard).map(({ id, hash }) => [id, hash]);
    return select && hashes.length > 0 ? { standard, select, requirements: Object.fromEntries(hashes) } : [];
  });
}

/** The IDs that an approver has agreed to leave out at their present hash, and a warning for each `select` with others. */
export function signedSelections(project: Snapshot, trusted: SignedConfig[]) {
  const signed = trusted.flatMap(({ selections = [] }) => selections);
  const mayLeaveOut = new Set<string>();
  const diagnostics: Diagnostic[] = [];
  for (const { standard, select, requirements } of selectionTerms(project)) {
    const alike = signed.filter(
      (one) => one.standard === standard && canonicalJson(one.select) === canonicalJson(select),
    );
    const unsigned: string[] = [];
    for (const [id, hash] of Object.entries(requirements)) {
      if (alike.some((one) => one.requirements[id] === hash)) mayLeaveOut.add(id);
      else unsigned.push(id);
    }
    if (unsigned.length === 0) continue;
    const { line, lines } = project.config.standards[standard] ?? {};
    const message = `No approver has signed that the \`select\` of "${standard}" leaves out ${someOf(unsigned)}, so they still count.`;
    const hint = 'Have an approver run `upheld sign --config --as NAME --key FILE`.';
    diagnostics.push(warning('select-unsigned', message, hint, { file: CONFIG_FILE, line: lines?.select ?? line }));
  }
  return { mayLeaveOut, diagnostics };
}
