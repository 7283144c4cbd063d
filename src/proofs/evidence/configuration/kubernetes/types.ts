import type { Untyped } from '../../readers.ts';
import type { Item } from '../item.ts';

interface Metadata {
  name?: string;
  namespace?: string;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  [field: string]: Untyped;
}

export interface SecurityContext {
  runAsNonRoot?: boolean;
  runAsUser?: number;
  runAsGroup?: number;
  privileged?: boolean;
  allowPrivilegeEscalation?: boolean;
  readOnlyRootFilesystem?: boolean;
  capabilities?: { add?: string[]; drop?: string[] };
  seccompProfile?: { type: string; localhostProfile?: string };
  [field: string]: Untyped;
}

/** Its `id` is like `deploy/web.yaml Deployment/web`. */
export interface KubernetesObject extends Item {
  apiVersion: string;
  kind: string;
  metadata: Metadata;
}

/** A Pod, or the pod template of a workload. It has the fields of its `spec`, such as `hostNetwork`. */
export interface KubernetesPod extends Item {
  /** Of the template, not of the workload. */
  metadata: Metadata;
  /** As written. */
  spec: Untyped;
  /** Init and ephemeral containers too. */
  containers: KubernetesContainer[];
  securityContext?: SecurityContext;
  object: KubernetesObject;
}

/** Its `id` is like `deploy/web.yaml Deployment/web app`. */
export interface KubernetesContainer extends Item {
  name: string;
  image?: string;
  role: 'container' | 'init' | 'ephemeral';
  securityContext?: SecurityContext;
  /** Its security context over that of its pod. */
  effective: SecurityContext;
  pod: KubernetesPod;
}

export interface Kubernetes {
  objects: KubernetesObject[];
  pods: KubernetesPod[];
  containers: KubernetesContainer[];
}
