import { check, type CheckContext, type ComposeService } from 'upheld';

const NAMESPACES = ['network_mode', 'pid', 'ipc', 'uts', 'userns_mode', 'cgroup'];
const ENGINE_SOCKET = /(docker|dockerd|dockershim|podman|containerd|crio)\.sock(\.raw)?$|docker_engine$/;
const ENGINE_FOLDER =
  /^(\/var)?(\/run(\/user(\/\d+)?|\/k3s)?(\/(docker|podman|containerd|crio))?)?$|\/\.docker\/(run|desktop)$/;

function holdsEngineSocket(hostPath: string): boolean {
  const plain = hostPath.replace(/\/+(\.(\/+|$))*/g, '/').replace(/\/$/, '');
  return hostPath !== '' && (ENGINE_SOCKET.test(plain) || ENGINE_FOLDER.test(plain));
}

/** A stack joins the host's network as an external one. */
function isHostNetwork(key: string, { topLevel }: ComposeService): boolean {
  const network = topLevel.networks?.[key];
  return !!network?.external && (network.name ?? network.external.name ?? key) === 'host';
}

const options = { rejects: [{ '{{composeFiles}}': 'checks/controls/compose.yaml' }] };

async function read({ evidence, params, note }: CheckContext): Promise<ComposeService[]> {
  const { services } = await evidence.compose(params.composeFiles, { malformed: 'missing' });
  const files = [...new Set(services.map(({ file }) => file))];
  note(`Compose files (${files.length})`, files.join(', '));
  return services;
}

check('privileged', 'no service is privileged', options, async (t) => {
  await t.each('service', await read(t), (service) => {
    t.expect(service.privileged, 'privileged').toBeFalsy();
  });
});

check('host-namespaces', 'no service shares a namespace with its host', options, async (t) => {
  await t.each('service', await read(t), (service) => {
    for (const key of NAMESPACES) t.expect(service[key], key).not.toBe('host');
    const { networks } = service;
    for (const key of Array.isArray(networks) ? networks : Object.keys(networks ?? {})) {
      if (isHostNetwork(key, service))
        t.expect(service.networks, `networks, where ${key} is the host's`).toBeUndefined();
    }
  });
});

check('engine-socket', "no service reaches the engine's socket", options, async (t) => {
  await t.each('service', await read(t), (service) => {
    t.expect(service.use_api_socket, 'use_api_socket').toBeFalsy();
    for (const volume of service.volumes) {
      // A named volume may be a folder of the host too.
      const hostPath = service.topLevel.volumes?.[volume.source ?? '']?.driver_opts?.device ?? volume.source ?? '';
      if (holdsEngineSocket(hostPath)) t.expect(volume.source, `source of ${volume.target}`).toBeUndefined();
    }
  });
});
