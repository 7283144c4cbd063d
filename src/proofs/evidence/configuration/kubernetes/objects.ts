import { cameFrom } from '../../places/origin.ts';
import { Unresolved } from '../../unresolved/unresolved.ts';
import type { FilePlace } from '../listing.ts';
import { type Fields, isMapping, listAt, mappingAt } from '../misshapen.ts';
import { doubtFlags } from './flags.ts';
import { nameOf, type OnUnlisted, podsOf } from './pods.ts';
import { holdsTemplate, unrendered } from './templates.ts';
import type { Kubernetes, KubernetesObject } from './types.ts';

interface Found {
  written: Fields;
  kind: string;
  apiVersion: unknown;
}

/** The objects of one document. The items of a list such as `PodList` may leave out their kind. */
function objectsIn(written: unknown, place: FilePlace, list?: Found): Found[] {
  if (list && written instanceof Unresolved) place.missing(unrendered(place.label));
  // Jsonnet and others print their objects as a bare list.
  if (Array.isArray(written)) return written.flatMap((item) => objectsIn(item, place));
  if (!isMapping(written)) return [];
  const { kind = list?.kind.replace(/List$/, ''), apiVersion = list?.apiVersion } = written;
  if (!kind && apiVersion !== undefined && isMapping(written.metadata)) {
    place.missing(`the kind of an object in ${place.label}`);
  }
  if (kind === 'Status' && written.status === 'Failure') {
    place.missing(`Kubernetes objects in ${place.label} (it holds the error of a request)`);
    return [];
  }
  if (!kind || (apiVersion === undefined && !isMapping(written.metadata))) return [];
  if (String(apiVersion).startsWith('kustomize.config.k8s.io/')) return [];
  const isOpenShiftTemplate = kind === 'Template' && 'objects' in written;
  if (kind instanceof Unresolved || isOpenShiftTemplate || (place.hasUnresolved && holdsTemplate(written))) {
    place.missing(unrendered(place.label));
    return [];
  }
  const found = { written, kind: String(kind), apiVersion };
  if (!found.kind.endsWith('List') || !('items' in written)) return [found];
  return [listAt(written, 'items')].flat().flatMap((item) => objectsIn(item, place, found));
}

function namesOf({ written, kind }: Found): { short: string; full: string } {
  const metadata = isMapping(written.metadata) ? written.metadata : {};
  const name = nameOf(metadata.name ?? metadata.generateName);
  const joined = (...parts: (string | undefined)[]) => parts.filter(Boolean).join('/');
  return { short: joined(kind, name), full: joined(kind, nameOf(metadata.namespace), name) };
}

export function kubernetesItems(documents: unknown[], place: FilePlace, onUnlisted: OnUnlisted): Kubernetes {
  const found = documents.flatMap((document) => objectsIn(document, place));
  const names = found.map(namesOf);
  const counts = new Map<string, number>();
  for (const { short } of names) counts.set(short, (counts.get(short) ?? 0) + 1);

  const items: Kubernetes = { objects: [], pods: [], containers: [] };
  for (const [index, { written, kind, apiVersion }] of found.entries()) {
    const { short, full } = names[index] as (typeof names)[number];
    // The namespace is in the ID only where two objects of a file need it to be told apart.
    const id = `${place.label} ${counts.get(short) === 1 ? short : full}`;
    const metadata = mappingAt(written, 'metadata') ?? {};
    const object = { ...written, id, file: place.label, apiVersion, kind, metadata } as KubernetesObject;
    items.objects.push(cameFrom(object, [written]));
    for (const pod of podsOf(object, written, onUnlisted)) {
      place.hasUnresolved = doubtFlags(pod) || place.hasUnresolved;
      items.pods.push(pod);
      items.containers.push(...pod.containers);
    }
  }
  return items;
}
