import { groupBy } from '../../../../model/group-by.ts';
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

function nameWith({ written, kind }: Found, withNamespace: boolean): string {
  const metadata = isMapping(written.metadata) ? written.metadata : {};
  const name = nameOf(metadata.name ?? metadata.generateName);
  const namespace = withNamespace && nameOf(metadata.namespace);
  return kind + (namespace ? `/${namespace}` : '') + (name ? `/${name}` : '');
}

/** The namespace is in a name only where two objects of a file need it to be told apart. */
function namesOf(found: Found[]): string[] {
  const short = found.map((one) => nameWith(one, false));
  if (found.length === 1) return short;
  const alike = groupBy(short, (name) => name);
  return found.map((one, at) => nameWith(one, alike.get(short[at] ?? '')?.length !== 1));
}

export function kubernetesItems(documents: unknown[], place: FilePlace, onUnlisted: OnUnlisted): Kubernetes {
  const found = documents.flatMap((document) => objectsIn(document, place));
  const names = namesOf(found);
  const items: Kubernetes = { objects: [], pods: [], containers: [] };
  for (const [index, { written, kind, apiVersion }] of found.entries()) {
    const id = `${place.label} ${names[index]}`;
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
