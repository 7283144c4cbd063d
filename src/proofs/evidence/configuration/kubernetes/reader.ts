import type { Reading } from '../../reading.ts';
import { listAll, type ToolListing, yamlFiles } from '../listing.ts';
import { kubernetesItems } from './objects.ts';
import type { OnUnlisted } from './pods.ts';
import { isInChart, isKustomization, patchesAround } from './surroundings.ts';
import { DIALECT, templateKind, unrendered } from './templates.ts';
import type { Kubernetes } from './types.ts';

const BUILD = 'render it with kustomize build, and read the output';

export async function kubernetes(reading: Reading, patterns: string | string[]) {
  const { session, files } = reading;
  const found = await yamlFiles(reading, patterns);
  const patches = await patchesAround(reading, found);
  const unlisted = { pods: [] as string[], containers: [] as string[] };
  const onUnlisted: OnUnlisted = (list, { id }) =>
    unlisted[list].push(`the ${list} of ${id} (they are absent or unresolved; if it is a patch, render it)`);

  const listing: ToolListing<keyof Kubernetes> = {
    things: 'Kubernetes objects',
    valid: 'a valid manifest',
    lists: ['objects', 'pods', 'containers'],
    dialect: DIALECT,
    sign: /\b(kind|apiVersion)\b/,
    skips(source, missing) {
      const { file } = source;
      const template = templateKind(source, () => isInChart(reading, file));
      const isPatch = patches.files.has(file);
      if (template === 'manifest') missing(unrendered(files.store.label(file)));
      else if (isPatch || patches.unseenIn.has(file))
        missing(`the objects that ${files.store.label(file)} patches (${BUILD})`);
      return template !== undefined || isPatch || isKustomization(file);
    },
    itemsOf: (documents, place) => kubernetesItems(documents, place, onUnlisted),
  };
  const all = await listAll(reading, listing, patterns, found);

  // A workload with no containers costs nothing to a check that only looks at objects.
  for (const list of ['pods', 'containers'] as const) {
    if (unlisted[list].length > 0) session.unresolved.onAccess(all, list, unlisted[list]);
  }
  return all;
}
