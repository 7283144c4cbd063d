import { cameFrom } from '../../places/origin.ts';
import { Unresolved } from '../../unresolved/unresolved.ts';
import { type Fields, isMapping, mappingAt } from '../misshapen.ts';

/** The fields of a pod's security context. Others, such as `capabilities`, have no effect when they are written there. */
const OF_POD = [
  'runAsNonRoot',
  'runAsUser',
  'runAsGroup',
  'seccompProfile',
  'appArmorProfile',
  'seLinuxOptions',
  'seLinuxChangePolicy',
  'windowsOptions',
  'fsGroup',
  'fsGroupChangePolicy',
  'supplementalGroups',
  'supplementalGroupsPolicy',
  'sysctls',
];

/** What the kubelet applies to a container. Each field replaces the pod's whole, except for `windowsOptions`. */
export function effectiveContext(container: Fields, podSpec: Fields): Fields | Unresolved {
  const own = mappingAt(container, 'securityContext') ?? {};
  const ofPod = mappingAt(podSpec, 'securityContext') ?? {};
  if (own instanceof Unresolved) return own;
  const effective: Fields = {};
  for (const key of OF_POD) {
    const value = ofPod instanceof Unresolved ? ofPod : ofPod[key];
    if (value !== undefined && value !== null) effective[key] = value;
  }
  const inherited = { ...effective };
  for (const key in own) if (own[key] !== null && key !== '__proto__') effective[key] = own[key];
  if (isMapping(inherited.windowsOptions) && isMapping(own.windowsOptions)) {
    effective.windowsOptions = { ...inherited.windowsOptions, ...own.windowsOptions };
  }
  return cameFrom(effective, [container, 'securityContext'], (key) =>
    key in inherited && (own[key] ?? null) === null ? [podSpec, 'securityContext', key] : undefined,
  );
}
