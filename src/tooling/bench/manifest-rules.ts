export interface Rule {
  /** What a manifest that breaks the rule has in place of what. */
  breach: [right: string, wrong: string];
  /** An assertion on `container`, whose pod's spec is `pod`. */
  assertion: string;
  /** The condition under which conftest denies the same. */
  rego: string;
}

export const RULES: Rule[] = [
  {
    breach: ['privileged: false', 'privileged: true'],
    assertion: "expect(container.securityContext.privileged, 'privileged').not.toBe(true)",
    rego: 'container.securityContext.privileged == true',
  },
  {
    breach: ['allowPrivilegeEscalation: false', 'allowPrivilegeEscalation: true'],
    assertion: "expect(container.securityContext.allowPrivilegeEscalation, 'escalation').toBe(false)",
    rego: 'not container.securityContext.allowPrivilegeEscalation == false',
  },
  {
    breach: ['readOnlyRootFilesystem: true', 'readOnlyRootFilesystem: false'],
    assertion: "expect(container.securityContext.readOnlyRootFilesystem, 'read-only root').toBe(true)",
    rego: 'not container.securityContext.readOnlyRootFilesystem == true',
  },
  {
    breach: ['drop: [ALL]', 'drop: [NET_RAW]'],
    assertion: "expect(container.securityContext.capabilities.drop, 'dropped').toContain('ALL')",
    rego: 'not "ALL" in container.securityContext.capabilities.drop',
  },
  {
    breach: ['runAsNonRoot: true', 'runAsNonRoot: false'],
    assertion: "expect(pod.securityContext.runAsNonRoot, 'runAsNonRoot').toBe(true)",
    rego: 'not pod.securityContext.runAsNonRoot == true',
  },
  {
    breach: ['hostNetwork: false', 'hostNetwork: true'],
    assertion: "expect(pod.hostNetwork, 'hostNetwork').not.toBe(true)",
    rego: 'pod.hostNetwork == true',
  },
  {
    breach: [':1.4.2', ':latest'],
    assertion: "expect(container.image, 'image').not.toMatch(/:latest$/)",
    rego: 'endswith(container.image, ":latest")',
  },
  {
    breach: ['memory: 256Mi', 'storage: 1Gi'],
    assertion: "expect(container.resources.limits.memory, 'memory limit').toBeDefined()",
    rego: 'not container.resources.limits.memory',
  },
  {
    breach: ['cpu: 100m', 'storage: 1Gi'],
    assertion: "expect(container.resources.requests.cpu, 'CPU request').toBeDefined()",
    rego: 'not container.resources.requests.cpu',
  },
  {
    breach: ['readinessProbe:', 'startupProbe:'],
    assertion: "expect(container.readinessProbe, 'readiness probe').toBeDefined()",
    rego: 'not container.readinessProbe',
  },
];
