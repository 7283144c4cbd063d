import { posix as path } from 'node:path';
import { documentsIn } from '../../formats/yaml/reader.ts';
import type { Reading } from '../../reading.ts';
import { withSourceTexts } from '../../unresolved/unresolved.ts';
import { isMapping } from '../misshapen.ts';
import { DIALECT } from './templates.ts';

const KUSTOMIZATION_NAMES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];

export const isKustomization = (file: string): boolean => KUSTOMIZATION_NAMES.includes(path.basename(file));

/** The folders of some files, and those above them. Outside the project, a folder above may not be looked at. */
function foldersOf(files: string[]): Set<string> {
  const folders = new Set<string>();
  for (const file of files) {
    for (let folder = path.dirname(file); !folders.has(folder); folder = path.dirname(folder)) {
      folders.add(folder);
      if (/^(\/|\.\.|\w:)/.test(folder)) break;
    }
  }
  return folders;
}

/** A patch is a file's path, or the patch itself, either bare or in a mapping. */
function patchesIn(kustomization: unknown): { paths: string[]; hasInline: boolean } {
  const { patches, patchesStrategicMerge, patchesJson6902 } = isMapping(kustomization) ? kustomization : {};
  const entries = [patches, patchesStrategicMerge, patchesJson6902].flatMap((list) => list ?? []);
  const paths = entries
    .map((entry) => (isMapping(entry) ? entry.path : entry))
    .filter((entry): entry is string => typeof entry === 'string' && !entry.includes('\n'));
  return { paths, hasInline: paths.length < entries.length };
}

export interface Patches {
  files: Set<string>;
  /** The matched kustomizations that have patches which are not among the matched files. */
  unseenIn: Set<string>;
}

/** Kustomize takes patches from its own folder and below, so a file is known for one whether or not its kustomization matched. */
export async function patchesAround(reading: Reading, found: string[]): Promise<Patches> {
  const { files } = reading;
  const matched = new Set(found);
  const patches: Patches = { files: new Set(), unseenIn: new Set() };
  for (const folder of foldersOf(found)) {
    for (const file of KUSTOMIZATION_NAMES.map((name) => path.join(folder, name))) {
      if (files.store.kind(file) !== 'file') continue;
      const { documents } = documentsIn(reading, { file, ...(await files.asSupport.text(file)) }, DIALECT);
      const { paths, hasInline } = patchesIn(withSourceTexts(documents[0]));
      const listed = paths.map((patch) => path.join(folder, patch));
      for (const patch of listed) patches.files.add(patch);
      if (matched.has(file) && (hasInline || listed.some((patch) => !matched.has(patch)))) patches.unseenIn.add(file);
    }
  }
  return patches;
}

export function isInChart({ files }: Reading, file: string): boolean {
  const chart = /^(.*\/|)templates\//.exec(file)?.[1];
  return chart !== undefined && files.store.kind(`${chart}Chart.yaml`) === 'file';
}
