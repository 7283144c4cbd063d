import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { corpus } from '../../../tooling/testing/machine.ts';
import { artifactRetention, dockerRun, seccompAllows, workflowPermissions, workflowTriggers } from '../helpers.ts';

describe('a workflow', () => {
  test.each([
    ['push', ['push']],
    [
      ['push', 'fork'],
      ['fork', 'push'],
    ],
    [{ workflow_dispatch: null, schedule: [] }, ['schedule', 'workflow_dispatch']],
  ])('on %j', (on, triggers) => expect(workflowTriggers({ on })).toEqual(triggers));

  test("a job's permissions replace the workflow's", () => {
    const jobs = { a: { steps: [] }, b: { permissions: { pages: 'write', issues: 'none' } }, c: { permissions: {} } };
    expect(workflowPermissions({ permissions: { contents: 'read' }, jobs })).toEqual({
      a: { contents: 'read' },
      b: { pages: 'write' },
      c: {},
    });
    expect(workflowPermissions({ jobs }).a).toBe('default');
    expect(workflowPermissions({ permissions: 'write-all', jobs }).a).toBe('write-all');
  });

  test('retention tells a stated number from a default and an expression', () => {
    const upload = (days) => ({ uses: 'Actions/upload-artifact@v4', with: { 'retention-days': days } });
    const steps = [...[30, '7', 0, undefined, '${{ inputs.days }}'].map(upload), { run: 'ls' }];
    const uploads = artifactRetention({ jobs: { a: { steps } } });
    expect(uploads.map(({ days }) => days)).toEqual([30, 7, 'default', 'default', 'unknown']);
  });

  test.each([workflowTriggers, workflowPermissions, artifactRetention])('%o refuses other data', (helper) => {
    for (const data of ['on: push', { name: 'x' }, { on: [], jobs: {} }])
      expect(() => helper(data)).toThrow('workflow');
  });
});

describe('docker run', () => {
  test.each([
    ['--network none', { network: 'none', hostNamespaces: [] }],
    ['--net=none', { network: 'none' }],
    ['--network name=none', { network: 'none' }],
    ['--network none --net "host" --pid=host', { network: 'none,host', hostNamespaces: ['network', 'pid'] }],
    ['', { network: 'default', readOnly: false, noNewPrivileges: false, seccomp: 'default', memory: undefined }],
    ['--read-only --read-only=false', { readOnly: false }],
    ['--read-only=1 --privileged=false', { readOnly: true, privileged: false }],
    ['--cap-drop=all --cap-add cap_net_raw,CHOWN', { capDrop: ['ALL'], capAdd: ['NET_RAW', 'CHOWN'] }],
    ['--cap-drop ALL --privileged', { capDrop: [], capAdd: ['ALL'], seccomp: 'unconfined' }],
    ['--security-opt no-new-privileges', { noNewPrivileges: true }],
    ['--security-opt=no-new-privileges:true', { noNewPrivileges: true }],
    ['--security-opt no-new-privileges=false', { noNewPrivileges: false }],
    ['--security-opt seccomp=a.json --security-opt seccomp:unconfined', { seccomp: 'unconfined' }],
    ['-itu1000 -m=512m --pids-limit 64', { user: '1000', memory: 512 * 2 ** 20, pidsLimit: 64 }],
    ['--memory 0 --pids-limit -1', { memory: undefined, pidsLimit: undefined }],
    ['-e "A=--read-only" -l a#b --privileged', { readOnly: false, privileged: true }],
    ['-u $(id -u):$(id -g)', { user: '$(id -u):$(id -g)' }],
    ['-v "${DIR:-.}":/in:z,ro', { mounts: [{ type: 'bind', source: '${DIR:-.}', target: '/in', readOnly: true }] }],
    ['-v ${{ github.workspace }}:/in', { mounts: [{ source: '${{ github.workspace }}', readOnly: false }] }],
    [
      '--mount type=bind,src=/a,dst=/b,readonly',
      { mounts: [{ type: 'bind', source: '/a', target: '/b', readOnly: true }] },
    ],
    ['--mount source=a,target=/b,ro=false --tmpfs /tmp', { mounts: [{ readOnly: false }, { type: 'tmpfs' }] }],
  ])('%s', (options, expected) => {
    expect(dockerRun(`docker run ${options} image --network bridge`)).toMatchObject({ image: 'image', ...expected });
  });

  test.each([
    '# docker run old\r\nset -e # it is strict\r\nsudo docker run \\\r\n  --read-only \\\r\n  "$IMAGE" sh -c "a\nb" | tee log',
    'echo docker run x && docker build . && /usr/bin/podman --log-level debug container run --read-only a',
    ['docker', 'run', '--read-only', '--', 'a'],
  ])('is found in %j', (source) => expect(dockerRun(source).readOnly).toBe(true));

  test.each([
    ['docker compose run a', '0 were found'],
    ['docker run --read-only a\ndocker run b', '2 were found'],
    ['docker run --read-only a\nid=$(docker run -d --privileged b)', '2 were found'],
    ['docker run --read-only $FLAGS a', 'may hold more options'],
    ['docker run --read-only $IMAGE_FLAGS a', 'may hold more options'],
    ['docker run --read-only ${FLAGS:-} a', 'may hold more options'],
    ['docker run --read-only "$@"', 'may hold more options'],
    ['docker run --privileged=$ON a', 'neither true nor false'],
    ['docker run --new-switch --privileged a', 'has no value'],
    ['docker run --read-only\n  --privileged a', 'no image'],
  ])('%j cannot be judged', (source, cause) => expect(() => dockerRun(source)).toThrow(cause));
});

describe('a seccomp profile', () => {
  const [ALLOW, ERRNO] = ['SCMP_ACT_ALLOW', 'SCMP_ACT_ERRNO'];
  test.each([
    [ERRNO, [], false],
    ['SCMP_ACT_LOG', [], true],
    [ERRNO, [{ name: 'socket', action: ALLOW, args: [{ index: 0, value: 1 }] }], true],
    [ALLOW, [{ names: ['socket'], action: ERRNO, args: [], includes: {} }], false],
    [ALLOW, [{ names: ['socket'], action: ERRNO, args: [{ index: 0, value: 0 }] }], true],
    [ALLOW, [{ names: ['socket'], action: ERRNO, excludes: { caps: ['CAP_SYS_ADMIN'] } }], true],
    [ALLOW, [{ names: ['socketpair'], action: ERRNO }], true],
  ])('%s with %j allows socket: %s', (defaultAction, syscalls, allowed) => {
    expect(seccompAllows({ defaultAction, syscalls }, 'socket')).toBe(allowed);
  });

  test('other data is refused, not read as a denial', () => {
    expect(() => seccompAllows({}, 'socket')).toThrow('seccomp profile');
    expect(() => seccompAllows({ defaultAction: ERRNO }, 'SYS_socket')).toThrow('name of a syscall');
  });

  test("Moby's allows connect", (context) => {
    const profile = JSON.parse(readFileSync(corpus(context, 'schemas/seccomp/default.json'), 'utf8'));
    expect(['connect', 'socket', 'keyctl'].map((name) => seccompAllows(profile, name))).toEqual([true, true, false]);
  });
});

test.each(['2>log', '^\n', '\\ \n'])('%j is not taken for the image, which would hide an option', (stray) => {
  expect(() => dockerRun(`docker run --network none ${stray} --privileged app`)).toThrow('names no image');
});

test.each([
  ['--use-api-socket', { source: '/var/run/docker.sock', readOnly: false }],
  ['-v C:/work:/w:ro', { type: 'bind', source: 'C:/work', target: '/w', readOnly: true }],
  ['-v C:/work:/w', { type: 'bind', source: 'C:/work', target: '/w', readOnly: false }],
  ['-v c:/data:ro', { type: 'volume', source: 'c', target: '/data', readOnly: true }],
  ["-v 'C:\\work:D:\\w:ro'", { source: 'C:\\work', target: 'D:\\w', readOnly: true }],
  ['--mount type=bind,src=/a,dst=/b,rw=false', { readOnly: true }],
  ['--mount type=bind,src=/a,dst=/b,ro,readwrite', { readOnly: false }],
])('the mount of %s', (options, mount) => {
  expect(dockerRun(`docker run ${options} app`).mounts).toMatchObject([mount]);
});

test('an upload in a parallel group is found', () => {
  const steps = [
    { parallel: [{ run: 'make' }, { uses: 'actions/upload-artifact@v5', with: { 'retention-days': 90 } }] },
  ];
  expect(artifactRetention({ jobs: { build: { steps } } })).toEqual([{ job: 'build', name: 'artifact', days: 90 }]);
});
