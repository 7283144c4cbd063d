import { Unresolved } from '../../unresolved/unresolved.ts';
import type { Fields } from '../misshapen.ts';
import type { KubernetesPod } from './types.ts';

const OF_POD = ['hostNetwork', 'hostPID', 'hostIPC', 'hostUsers', 'automountServiceAccountToken'];
const OF_CONTEXT = [
  'privileged',
  'allowPrivilegeEscalation',
  'readOnlyRootFilesystem',
  'runAsNonRoot',
  'runAsUser',
  'runAsGroup',
];

/**
 * Kubernetes takes no text in these fields, so a text there is a blank that some tool fills in, such as `$(ROOT)` or
 * `__ROOT__`. This makes each one unresolved, and says whether there was any.
 */
export function doubtFlags(pod: KubernetesPod): boolean {
  let hasAny = false;
  function doubt(holder: Fields | null | undefined, keys: string[]): void {
    if (!holder) return;
    for (const key of keys) {
      const value = holder[key];
      if (typeof value !== 'string') continue;
      const name = `${key} of ${pod.id.slice(pod.file.length + 1)}`;
      holder[key] = new Unresolved(value, { why: 'Kubernetes takes no text there', name });
      hasAny = true;
    }
  }
  doubt(pod, OF_POD);
  doubt(pod.spec, OF_POD);
  doubt(pod.securityContext, OF_CONTEXT);
  for (const { securityContext, effective } of pod.containers) {
    doubt(securityContext, OF_CONTEXT);
    doubt(effective, OF_CONTEXT);
  }
  return hasAny;
}
