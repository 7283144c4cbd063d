import type { Scope } from '../scope.ts';
import { openTree } from './tree.ts';

/** Writes the whole project as it is in a commit, with its submodules, to a folder that ends with the scope. */
export async function exportTree(checkout: string, commit: string, scope: Scope): Promise<string> {
  const tree = await openTree(checkout, commit, scope);
  await tree.addFolder('.');
  return tree.root;
}
