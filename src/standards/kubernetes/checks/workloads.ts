import type { CheckContext, CheckOptions, Expect, Kubernetes, KubernetesContainer, KubernetesPod } from 'upheld';

/** The options of a check that must fail on this file of `controls/`. */
export const rejecting = (control: string): CheckOptions => ({
  rejects: [{ '{{files}}': `checks/controls/${control}.yaml` }],
  // The first check parses every YAML file of the repository.
  timeout: 120_000,
});

async function manifests({ evidence, params, note }: CheckContext): Promise<Kubernetes> {
  const found = await evidence.kubernetes(params.files, { malformed: 'missing' });
  const files = [...new Set(found.objects.map(({ file }) => file))];
  note(`Manifests (${files.length})`, files.join(', '));
  return found;
}

type Examine<Item> = (item: Item, expect: Expect['soft'], params: CheckContext['params']) => void;

export const eachPod = (examine: Examine<KubernetesPod>) => async (t: CheckContext) =>
  t.each('pod', (await manifests(t)).pods, (pod) => examine(pod, t.expect.soft, t.params));

export const eachContainer = (examine: Examine<KubernetesContainer>) => async (t: CheckContext) =>
  t.each('container', (await manifests(t)).containers, (container) => examine(container, t.expect.soft, t.params));

/** As `eachContainer`, for a setting that Windows does not have. */
export const eachLinuxContainer = (examine: Examine<KubernetesContainer>) =>
  eachContainer((container, expect, params) => {
    if (container.pod.os?.name === 'windows') expect(container.pod.os.name, 'os.name').toBe('windows');
    else examine(container, expect, params);
  });

/** Kubernetes refuses a forbidden value in the pod's context too, even where each container overrides it. */
export const contextsOf = (container: KubernetesContainer) => [
  { whose: '', context: container.securityContext ?? {} },
  { whose: "the pod's ", context: container.pod.securityContext ?? {} },
];
