import type { CheckContext, CheckOptions, Kubernetes, KubernetesContainer } from 'upheld';

/** The options of a check that must fail on this file of `controls/`. */
export const rejecting = (control: string): CheckOptions => ({
  rejects: [{ '{{files}}': `checks/controls/${control}.yaml` }],
  // The first check parses every YAML file of the repository.
  timeout: 120_000,
});

export async function read({ evidence, params, note }: CheckContext): Promise<Kubernetes> {
  const found = await evidence.kubernetes(params.files, { malformed: 'missing' });
  const files = [...new Set(found.objects.map(({ file }) => file))];
  note(`Manifests (${files.length})`, files.join(', '));
  return found;
}

/** For a setting that Windows does not have. */
export async function eachLinuxContainer(t: CheckContext, examine: (container: KubernetesContainer) => void) {
  await t.each('container', (await read(t)).containers, (container) => {
    if (container.pod.os?.name === 'windows') t.expect(container.pod.os.name, 'os.name').toBe('windows');
    else examine(container);
  });
}

/** Kubernetes refuses a forbidden value in the pod's context too, even where each container overrides it. */
export const contextsOf = (container: KubernetesContainer) => [
  { whose: '', context: container.securityContext ?? {} },
  { whose: "the pod's ", context: container.pod.securityContext ?? {} },
];
