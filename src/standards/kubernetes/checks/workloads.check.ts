import { check } from 'upheld';
import { contextsOf, eachLinuxContainer, read, rejecting } from './workloads.ts';

const USUAL_CAPABILITIES = [
  ...['AUDIT_WRITE', 'CHOWN', 'DAC_OVERRIDE', 'FOWNER', 'FSETID', 'KILL', 'MKNOD', 'NET_BIND_SERVICE'],
  ...['SETFCAP', 'SETGID', 'SETPCAP', 'SETUID', 'SYS_CHROOT'],
];
const SAFE_SYSCTLS = [
  'kernel.shm_rmid_forced',
  ...['ip_local_port_range', 'ip_local_reserved_ports', 'ip_unprivileged_port_start', 'ping_group_range'].map(
    (name) => `net.ipv4.${name}`,
  ),
  ...['syncookies', 'fin_timeout', 'keepalive_time', 'keepalive_intvl', 'keepalive_probes', 'rmem', 'wmem'].map(
    (name) => `net.ipv4.tcp_${name}`,
  ),
];
const SELINUX_TYPES = ['', 'container_t', 'container_init_t', 'container_kvm_t', 'container_engine_t'];
const VOLUME_TYPES = [
  'configMap',
  'csi',
  'downwardAPI',
  'emptyDir',
  'ephemeral',
  'image',
  'persistentVolumeClaim',
  'projected',
  'secret',
];
const CONFINED = ['RuntimeDefault', 'Localhost'];
const APPARMOR_ANNOTATION = 'container.apparmor.security.beta.kubernetes.io/';

const others = (names: string[] | undefined, allowed: string[]) =>
  (names ?? []).filter((name) => !allowed.includes(name));

check('privileged', 'no container is privileged', rejecting('on-the-node'), async (t) => {
  await t.each('container', (await read(t)).containers, (container) => {
    t.expect(container.effective.privileged, 'privileged').toBeFalsy();
  });
});

check('host-namespaces', 'no pod shares a namespace with its node', rejecting('on-the-node'), async (t) => {
  await t.each('pod', (await read(t)).pods, (pod) => {
    t.expect(pod.hostNetwork, 'hostNetwork').toBeFalsy();
    t.expect(pod.hostPID, 'hostPID').toBeFalsy();
    t.expect(pod.hostIPC, 'hostIPC').toBeFalsy();
  });
});

check('host-path', 'no pod mounts a folder of its node', rejecting('on-the-node'), async (t) => {
  await t.each('pod', (await read(t)).pods, (pod) => {
    const volumes: { name: string; hostPath?: object }[] = pod.volumes ?? [];
    t.expect(
      volumes.filter(({ hostPath }) => hostPath).map(({ name }) => name),
      'hostPath volumes',
    ).toEqual([]);
  });
});

check('host-ports', 'no container binds a port of its node', rejecting('on-the-node'), async (t) => {
  await t.each('container', (await read(t)).containers, (container) => {
    for (const port of container.ports?.length ? container.ports : [{}]) {
      // On the node's network, Kubernetes takes each container port for a host port.
      if (container.pod.hostNetwork) t.expect(port.containerPort, 'containerPort on the host network').toBeFalsy();
      else t.expect(port.hostPort, 'hostPort').toBeFalsy();
    }
  });
});

check('host-probes', 'no probe or hook names a host', rejecting('on-the-node'), async (t) => {
  await t.each('container', (await read(t)).containers, (container) => {
    const { livenessProbe, readinessProbe, startupProbe, lifecycle } = container;
    const actions = {
      livenessProbe,
      readinessProbe,
      startupProbe,
      postStart: lifecycle?.postStart,
      preStop: lifecycle?.preStop,
    };
    for (const [name, action] of Object.entries(actions)) {
      t.expect(action?.httpGet?.host || action?.tcpSocket?.host, `host of ${name}`).toBeFalsy();
    }
  });
});

check('host-process', 'no container is a host process', rejecting('on-the-node'), async (t) => {
  await t.each('container', (await read(t)).containers, (container) => {
    for (const { whose, context } of contextsOf(container)) {
      t.expect(context.windowsOptions?.hostProcess, `${whose}hostProcess`).toBeFalsy();
    }
  });
});

check('capabilities', 'no container adds an unusual capability', rejecting('unconfined'), async (t) => {
  await t.each('container', (await read(t)).containers, (container) => {
    t.expect(others(container.effective.capabilities?.add, USUAL_CAPABILITIES), 'added capabilities').toEqual([]);
  });
});

check('apparmor', 'no container turns AppArmor off', rejecting('unconfined'), async (t) => {
  await t.each('container', (await read(t)).containers, (container) => {
    for (const { whose, context } of contextsOf(container)) {
      t.expect(context.appArmorProfile?.type ?? 'RuntimeDefault', `${whose}appArmorProfile.type`).toBeOneOf(CONFINED);
    }
    const annotation = container.pod.metadata.annotations?.[APPARMOR_ANNOTATION + container.name];
    if (annotation) t.expect(annotation, 'AppArmor annotation').toMatch(/^(runtime\/default$|localhost\/)/);
  });
});

check('selinux', 'no container takes another SELinux label', rejecting('unconfined'), async (t) => {
  await t.each('container', (await read(t)).containers, (container) => {
    for (const { whose, context } of contextsOf(container)) {
      t.expect(context.seLinuxOptions?.type ?? '', `${whose}seLinuxOptions.type`).toBeOneOf(SELINUX_TYPES);
      t.expect(context.seLinuxOptions?.user, `${whose}seLinuxOptions.user`).toBeFalsy();
      t.expect(context.seLinuxOptions?.role, `${whose}seLinuxOptions.role`).toBeFalsy();
    }
  });
});

check('proc-mount', 'no container unmasks /proc', rejecting('unconfined'), async (t) => {
  await t.each('container', (await read(t)).containers, (container) => {
    t.expect(container.effective.procMount ?? 'Default', 'procMount').toBe('Default');
  });
});

check('seccomp', 'no container turns seccomp off', rejecting('unconfined'), async (t) => {
  await t.each('container', (await read(t)).containers, (container) => {
    for (const { whose, context } of contextsOf(container)) {
      t.expect(context.seccompProfile?.type ?? 'RuntimeDefault', `${whose}seccompProfile.type`).toBeOneOf(CONFINED);
    }
  });
});

check('sysctls', 'no pod sets an unsafe sysctl', rejecting('unconfined'), async (t) => {
  await t.each('pod', (await read(t)).pods, (pod) => {
    const sysctls: { name: string }[] = pod.securityContext?.sysctls ?? [];
    t.expect(
      others(
        sysctls.map(({ name }) => name),
        SAFE_SYSCTLS,
      ),
      'unsafe sysctls',
    ).toEqual([]);
  });
});

check('non-root', 'no container may run as root', rejecting('defaults'), async (t) => {
  await t.each('container', (await read(t)).containers, (container) => {
    t.expect(container.effective.runAsNonRoot, 'runAsNonRoot').toBe(true);
    if (container.effective.runAsNonRoot) {
      t.expect(container.pod.securityContext?.runAsNonRoot, "the pod's runAsNonRoot").not.toBe(false);
    }
  });
});

check('non-root-user', 'no container runs as user 0', rejecting('on-the-node'), async (t) => {
  await t.each('container', (await read(t)).containers, (container) => {
    for (const { whose, context } of contextsOf(container))
      t.expect(context.runAsUser, `${whose}runAsUser`).not.toBe(0);
  });
});

check('privilege-escalation', 'no container may gain privileges', rejecting('defaults'), async (t) => {
  await eachLinuxContainer(t, (container) => {
    t.expect(container.effective.allowPrivilegeEscalation, 'allowPrivilegeEscalation').toBe(false);
  });
});

check('drop-capabilities', 'each container drops all capabilities', rejecting('defaults'), async (t) => {
  await eachLinuxContainer(t, (container) => {
    t.expect(container.effective.capabilities?.drop ?? [], 'dropped capabilities').toContain('ALL');
    t.expect(others(container.effective.capabilities?.add, ['NET_BIND_SERVICE']), 'added capabilities').toEqual([]);
  });
});

check('seccomp-profile', 'each container has a seccomp profile', rejecting('defaults'), async (t) => {
  await eachLinuxContainer(t, (container) => {
    t.expect(container.effective.seccompProfile?.type, 'seccompProfile.type').toBeOneOf(CONFINED);
  });
});

check('volume-types', 'each volume is of a usual type', rejecting('on-the-node'), async (t) => {
  await t.each('pod', (await read(t)).pods, (pod) => {
    const volumes: Record<string, unknown>[] = pod.volumes ?? [];
    const isUnusual = (volume: (typeof volumes)[number]) =>
      others(Object.keys(volume), ['name', ...VOLUME_TYPES]).some((type) => volume[type] !== null);
    t.expect(
      volumes.filter(isUnusual).map(({ name }) => name),
      'volumes of another type',
    ).toEqual([]);
  });
});

check('pinned-images', 'each image is pinned', rejecting('defaults'), async (t) => {
  await t.each('container', (await read(t)).containers, (container) => {
    const pinned = t.params.pinBy === 'tag' ? /:(?!latest$)[^:/]+$/ : /@sha(256|512):[0-9a-f]{64,}$/;
    t.expect(container.image ?? '', 'image').toMatch(pinned);
  });
});

check('resource-limits', 'each container has limits', rejecting('defaults'), async (t) => {
  await t.each('container', (await read(t)).containers, (container) => {
    if (container.role === 'ephemeral') return;
    for (const resource of t.params.limits as string[]) {
      const limit = container.pod.resources?.limits?.[resource] ?? container.resources?.limits?.[resource];
      // A limit of zero is none.
      t.expect(String(limit ?? 'none'), `${resource} limit`).toMatch(/^[0.]*[1-9]/);
    }
  });
});
