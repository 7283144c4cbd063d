import type { Baseline } from '../../model/baseline.ts';
import { permalinkFolder, permalinkFolderBeside } from '../../model/permalink.ts';
import type { Requirement } from '../../model/requirement.ts';

/** Where IDs differ only in case, all but one get a folder that clashes on no disk. The lock keeps each where it is. */
export function withPermalinks(requirements: Requirement[], baseline: Baseline | undefined): Requirement[] {
  const holders = new Map<string, string>();
  const lockedFolder = (id: string) => baseline?.get(id)?.permalinkFolder;
  const claim = (id: string) => (baseline?.has(id) ? '0' : '1') + id;
  for (const { id } of requirements.filter((one) => !lockedFolder(one.id))) {
    const holder = holders.get(id.toLowerCase());
    if (holder === undefined || claim(id) < claim(holder)) holders.set(id.toLowerCase(), id);
  }
  return requirements.map((requirement) => {
    const { id } = requirement;
    const holder = holders.get(id.toLowerCase()) ?? id;
    const folder = lockedFolder(id) ?? (holder === id ? undefined : permalinkFolderBeside(id, holder));
    return folder && folder !== permalinkFolder(id) ? { ...requirement, permalinkFolder: folder } : requirement;
  });
}
