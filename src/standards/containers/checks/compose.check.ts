import { check, type CheckContext, type ComposeService, type Expect } from 'upheld';

const NAMESPACES = ['network_mode', 'pid', 'ipc', 'uts', 'userns_mode', 'cgroup'];
const ENGINE_SOCKET =
  /(docker|podman|containerd|crio)\.sock(\.raw)?$|docker_engine$|^\/+((var\/?)?(run(\/(docker|podman|containerd|crio|user(\/\d+(\/podman)?)?))?)?)\/*$/;

const options = { rejects: [{ '{{composeFiles}}': 'checks/controls/compose.yaml' }] };

const eachService = (examine: (service: ComposeService, expect: Expect['soft']) => void) => async (t: CheckContext) => {
  const { services } = await t.evidence.compose(t.params.composeFiles, { malformed: 'missing' });
  const files = [...new Set(services.map(({ file }) => file))];
  t.note(`Compose files (${files.length})`, files.join(', '));
  await t.each('service', services, (service) => examine(service, t.expect.soft));
};

check(
  'privileged',
  'no service is privileged',
  options,
  eachService((service, expect) => {
    expect(service.privileged, 'privileged').toBeFalsy();
  }),
);

check(
  'host-namespaces',
  'no service shares a namespace with its host',
  options,
  eachService((service, expect) => {
    for (const key of NAMESPACES) expect(service[key], key).not.toBe('host');
  }),
);

check(
  'engine-socket',
  "no service reaches the engine's socket",
  options,
  eachService((service, expect) => {
    expect(service.use_api_socket, 'use_api_socket').toBeFalsy();
    for (const volume of service.volumes)
      expect(volume.source ?? '', `source of ${volume.target}`).not.toMatch(ENGINE_SOCKET);
  }),
);
