import { cameFrom } from '../../places/origin.ts';
import { Unresolved } from '../../unresolved/unresolved.ts';
import { link } from '../item.ts';
import { type Fields, isMapping, listAt, mappingAt, Misshapen } from '../misshapen.ts';
import { effectiveContext } from './security-context.ts';
import type { KubernetesContainer, KubernetesObject, KubernetesPod } from './types.ts';

/** Where each workload kind of Kubernetes itself has its pod. */
const POD_AT = new Map<unknown, string[]>([
  ['Pod', []],
  ['PodTemplate', ['template']],
  ['CronJob', ['spec', 'jobTemplate', 'spec', 'template']],
  ...['Deployment', 'StatefulSet', 'DaemonSet', 'ReplicaSet', 'ReplicationController', 'Job'].map(
    (kind): [string, string[]] => [kind, ['spec', 'template']],
  ),
]);

const ROLES = [
  ['containers', 'container'],
  ['initContainers', 'init'],
  ['ephemeralContainers', 'ephemeral'],
] as const;

/** Says that some pods or containers of an object cannot be listed. */
export type OnUnlisted = (list: 'pods' | 'containers', object: KubernetesObject) => void;

const hasContainers = (value: unknown) =>
  isMapping(value) && (Array.isArray(value.containers) || value.containers instanceof Unresolved);

/** A custom resource, such as an Argo Rollout, has its pod templates wherever it likes. */
function templatesBelow(holder: unknown, path: string[]): { template: Fields; path: string[] }[] {
  if (Array.isArray(holder)) {
    return holder.flatMap((item, at) =>
      isMapping(item) ? templatesBelow(item, [...path, nameOf(item.name) ?? String(at)]) : [],
    );
  }
  if (!isMapping(holder)) return [];
  if (/template(spec)?$/i.test(path.at(-1) ?? '') && hasContainers(holder.spec)) return [{ template: holder, path }];
  return Object.keys(holder).flatMap((key) =>
    typeof holder[key] === 'object' ? templatesBelow(holder[key], [...path, key]) : [],
  );
}

function containersOf(pod: KubernetesPod, spec: Fields, onUnlisted: OnUnlisted): KubernetesContainer[] {
  const containers: KubernetesContainer[] = [];
  let isWhole = true;
  for (const [key, role] of ROLES) {
    const list = listAt(spec, key);
    if (list instanceof Unresolved || (role === 'container' && list.length === 0)) isWhole = false;
    for (const [index, written] of Array.isArray(list) ? list.entries() : []) {
      if (written instanceof Unresolved) {
        isWhole = false;
        continue;
      }
      if (!isMapping(written)) throw new Misshapen('A container must be a mapping.', list, index);
      const id = `${pod.id} ${nameOf(written.name) ?? role}`;
      const container = { ...written, id, file: pod.file, role, effective: effectiveContext(written, spec) };
      link(container, 'pod', pod);
      containers.push(cameFrom(container as KubernetesContainer, [written]));
    }
  }
  if (!isWhole) onUnlisted('containers', pod.object);
  return containers;
}

export function nameOf(value: unknown): string | undefined {
  if (value instanceof Unresolved) return value.source;
  return value === undefined || value === null ? undefined : String(value);
}

function podOf(object: KubernetesObject, id: string, template: Fields, onUnlisted: OnUnlisted): KubernetesPod {
  const spec = template.spec as Fields;
  const pod = { ...spec, id, file: object.file, metadata: mappingAt(template, 'metadata') ?? {} } as KubernetesPod;
  link(pod, 'spec', spec);
  link(pod, 'object', object);
  pod.containers = containersOf(pod, spec, onUnlisted);
  return cameFrom(pod, [spec], (key) => (key === 'metadata' || key === 'spec' ? [template, key] : undefined));
}

export function podsOf(object: KubernetesObject, written: Fields, onUnlisted: OnUnlisted): KubernetesPod[] {
  const isBuiltIn = !String(object.apiVersion).includes('.');
  const path = isBuiltIn ? POD_AT.get(object.kind) : undefined;
  if (!path) {
    // The templates in a Kyverno policy are patterns for other pods.
    const found = String(object.apiVersion).startsWith('kyverno.io/') ? [] : templatesBelow(written.spec, []);
    const idOf = (at: string[]) => (found.length > 1 ? `${object.id} ${at.join('.')}` : object.id);
    return found.map(({ template, path: at }) => podOf(object, idOf(at), template, onUnlisted));
  }
  let template: unknown = written;
  for (const key of path) template = isMapping(template) ? mappingAt(template, key) : undefined;
  if (isMapping(template) && isMapping(mappingAt(template, 'spec')))
    return [podOf(object, object.id, template, onUnlisted)];
  onUnlisted('pods', object);
  onUnlisted('containers', object);
  return [];
}
