import type { Config } from '../../model/config.ts';
import { SIGN_OFF_FOLDER } from '../../model/sign-off.ts';
import { hasEntry } from '../../platform/project-files.ts';
import type { Examine } from './read-records.ts';
import type { Project } from '../../pipeline/project.ts';

const asksForThem = (config?: Config) => config?.signers !== undefined || !!config?.signOffs.length;

/** Adds its judged sign-offs to a project. One that has no use for them loads none of that code. */
export async function readSignOffs(project: Project, examine?: Examine): Promise<void> {
  const { root, config, baseTree } = project;
  if (!asksForThem(config) && !asksForThem(baseTree?.config) && !hasEntry(root, SIGN_OFF_FOLDER)) return;
  project.signOffs = await (await import('./judge-sign-offs.ts')).judgeSignOffs(project, examine);
  project.diagnostics = project.diagnostics.concat(project.signOffs.diagnostics);
}
