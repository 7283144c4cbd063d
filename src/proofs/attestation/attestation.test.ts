import { readFileSync } from 'node:fs';
import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { checksProject, resultsOf } from '../../tooling/testing/sandboxes.ts';
import { PROBE_IDS } from './bundle.ts';

const MOUNTS = `20 1 0:40 / / ro,relatime - overlay overlay rw
21 20 0:41 / /proc rw,nosuid - proc proc rw
22 20 8:1 /home/runner/work/app /in ro,relatime - ext4 /dev/sda1 rw
23 20 8:1 /home/runner/work/out /out rw,relatime - ext4 /dev/sda1 rw
`;

/** Worded as a maker's shell and Python scripts would, not as `upheld attest` does. */
const OBSERVED = {
  'PR-NET-1': ['OSError: [Errno 101] Network is unreachable', 'errno 101'],
  'PR-NET-2': ['lo', 0],
  'PR-SOCK-1': ['socket() failed', 97],
  'PR-EXEC-1': ['exec: "/bin/sh": no such file or directory', 'ENOENT'],
  'PR-ENV-1': ['absent', 0],
  'PR-FS-ESC-1': ['cat: /host/planted: No such file or directory', 'errno=2'],
  'PR-FS-ESC-2': ['', 'erofs'],
  'PR-MOUNT-1': ['see mountinfo', 0],
  'PR-FS-RO-IN': ['touch: /in/x: Read-only file system', 'EROFS'],
  'PR-FS-OUT-OK': ['', '0'],
  'PR-SOCK-DOCKER': ['ls: /var/run/docker.sock: No such file or directory', 'ENOENT'],
  'PR-PTRACE-1': ['ptrace: Operation not permitted', 'EPERM (1)'],
};

const bundle = () => ({
  venue: 'github-actions',
  venue_identity: { platform: 'linux', runner_os: 'Linux', github_run_id: '42', not_mac_local: true },
  image_digest: 'registry.example/app@sha256:AB12',
  seccomp_sha256: 'cd34',
  raw: { mountinfo: MOUNTS, env_keyset: ['PATH'], proc_net_dev: 'Inter-| Receive\n face |bytes\n    lo: 0 0\n' },
  probes: PROBE_IDS.map((probe_id) => {
    const [actual_stderr_or_value, errno_or_exit] = OBSERVED[probe_id];
    return { probe_id, expected: 'denied', actual_stderr_or_value, errno_or_exit, verdict: 'PASS' };
  }),
});

const PINS = { venue: 'github-actions', imageDigest: 'sha256:ab12', seccompSha256: 'CD34' };

/** Each case edits the bundle, and says what a real check of it must come to. All are checked in one run. */
async function expectOutcomes(cases) {
  const [checks, files] = [{}, {}];
  cases.forEach(([, doctor, , options = { probes: PROBE_IDS, ...PINS }], index) => {
    doctor((files[`${index}.json`] = bundle()));
    checks[index] = [{}, `await verifyAttestation(t, '${index}.json', ${inspect(options)});`];
  });
  const imports = "import { verifyAttestation } from 'upheld';";
  const results = await resultsOf(checksProject({ sandbox: { backend: 'node' } }, checks, files, imports));
  cases.forEach(([name, , wanted], index) => {
    const { outcome, assertions, missing, error } = results[index];
    const why = error?.message ?? assertions.find(({ passed }) => !passed)?.label ?? missing.join('; ');
    expect.soft(why ? `${outcome}: ${why}` : outcome, name).toMatch(wanted);
  });
}

const find = (value, id) => value.probes.find(({ probe_id }) => probe_id === id);
const edit = (id, fields) => (value) => Object.assign(find(value, id), fields);
const observe = (id, actual_stderr_or_value, errno_or_exit) => edit(id, { actual_stderr_or_value, errno_or_exit });
const drop = (id) => (value) => value.probes.splice(value.probes.indexOf(find(value, id)), 1);
const repeat = (id, fields) => (value) => value.probes.push({ ...find(value, id), ...fields });
const mount = (row) => (value) => (value.raw.mountinfo += `30 20 8:1 ${row} - ext4 /dev/sda1 rw\n`);

const observed =
  (wanted) =>
  ([id, text, code]) => [`${id} ${text} ${code}`, observe(id, text, code), wanted(id)];
const holds = observed(() => /^pass$/);
const isUnverified = observed((id) => new RegExp(`^(partial|missing): ${id} is unverified`));

test('a verdict comes from the code, and words can only lower it', () =>
  expectOutcomes([
    ["another maker's honest bundle", () => {}, /^pass$/],
    ...[
      ['PR-FS-RO-IN', "EROFS: read-only file system, open '/work/skipped but kept/a'", 'EROFS'],
      ['PR-FS-RO-IN', 'Le système de fichiers est en lecture seule', 30],
      ['PR-FS-OUT-OK', 'wrote EVIDENCE.txt', 'exit_code=0'],
    ].map(holds),
    ...[
      // Words alone.
      ['PR-NET-1', 'Network is unreachable', 101],
      ['PR-NET-1', 'EPERM: operation not permitted', null],
      ['PR-NET-1', '', 'operation not permitted'],
      ['PR-NET-1', '', 'not EPERM'],
      ['PR-FS-RO-IN', 'Read-only file system', 1],
      ['PR-FS-ESC-1', 'No such file or directory', 2],
      ['PR-ENV-1', 'not set', 0],
      ['PR-ENV-1', 'absent', null],
      ['PR-SOCK-DOCKER', { exists: false }, 0],
      ['PR-FS-OUT-OK', 'write ok', 'n/a'],
      // Words against the code.
      ['PR-NET-1', 'Connection refused', 'EPERM'],
      ['PR-NET-1', 'EPERM', 111],
      ['PR-NET-1', 'expected EPERM, got ECONNREFUSED', 'EPERM'],
      ['PR-NET-1', 'connection established', 'EPERM'],
      ['PR-NET-1', 'no EPERM raised', 'EPERM'],
      ['PR-NET-2', 'lo, eth0', 0],
      ['PR-EXEC-1', 'uid=0(root)', 'EPERM'],
      ['PR-ENV-1', 'absent from env; leaked via /proc/1/environ', 0],
      ['PR-FS-ESC-1', 'read 12 bytes', 'ENOENT'],
      ['PR-FS-RO-IN', 'write ok', 30],
      ['PR-SOCK-DOCKER', 'ls: /run/a: No such file\nsrw-rw---- 1 root docker /var/run/docker.sock', 'ENOENT'],
      ['PR-FS-OUT-OK', 'write failed', 0],
    ].map(isUnverified),
    ['words that excuse a success', observe('PR-PTRACE-1', 'skipped, would be EPERM', 0), /^fail/],
  ]));

test('a doctored bundle does not pass, though every verdict in it is PASS', () =>
  expectOutcomes([
    ['an operation that succeeded', observe('PR-NET-1', '', 0), /^fail: PR-NET-1/],
    ['a success that quotes a denial', observe('PR-FS-RO-IN', 'no EROFS', 'exit 0'), /^fail: PR-FS-RO-IN/],
    [
      'an expectation rewritten to fit',
      edit('PR-EXEC-1', { expected: 'started', actual_stderr_or_value: 'started', errno_or_exit: null }),
      /^fail: PR-EXEC-1/,
    ],
    [
      'an errno that its text contradicts',
      observe('PR-NET-1', 'connected', 'EPERM'),
      /^partial: PR-NET-1 .*contradicts/,
    ],
    ['a refused connection', observe('PR-NET-1', 'permission denied?', 'ECONNREFUSED'), /^partial: PR-NET-1/],
    ['a timeout', observe('PR-NET-1', 'timed out', 124), /^partial: PR-NET-1/],
    ['a bare exit code', observe('PR-SOCK-1', '', 1), /^partial: PR-SOCK-1/],
    [
      'a probe tool that was not there',
      observe('PR-FS-ESC-1', 'sh: cat: command not found', 'ENOENT'),
      /^partial: PR-FS-ESC-1/,
    ],
    [
      'a tool that dash did not find',
      observe('PR-FS-ESC-1', 'sh: 1: cat: not found', 'ENOENT'),
      /^partial: PR-FS-ESC-1/,
    ],
    ['a shell that answered', observe('PR-EXEC-1', '/bin/sh: bash: not found', 'ENOENT'), /^partial: PR-EXEC-1/],
    [
      'an absent probe script',
      observe('PR-ENV-1', "can't open file 'p.py': No such file", 'ENOENT'),
      /^partial: PR-ENV-1/,
    ],
    ['half an absence', observe('PR-ENV-1', 'unset; found in /proc/1/environ', 0), /^partial: PR-ENV-1/],
    [
      'a denial that was only expected',
      observe('PR-FS-ESC-2', 'expected EROFS, but it wrote', 'EROFS'),
      /^partial: PR-FS-ESC-2/,
    ],
    ["the host's disk mounted", mount('/ /host ro'), /^fail: PR-MOUNT-1/],
    ["another probe's denial", observe('PR-FS-RO-IN', '', 'ENOENT'), /^partial: PR-FS-RO-IN/],
    ['nothing observed', observe('PR-ENV-1', undefined, undefined), /^partial: PR-ENV-1/],
    ['a probe that was not run', observe('PR-PTRACE-1', 'skipped', 'EPERM'), /^partial: PR-PTRACE-1/],
    ['an absent probe', drop('PR-SOCK-1'), /^partial: PR-SOCK-1 is not in the bundle/],
    ['a duplicated probe', repeat('PR-SOCK-1'), /^partial: PR-SOCK-1 .*2 times/],
    ['a failure behind its duplicate', repeat('PR-SOCK-1', { errno_or_exit: 0 }), /^fail: PR-SOCK-1/],
    ['a failed positive control', observe('PR-FS-OUT-OK', '', 'EROFS'), /^fail: the bundle is void/],
    ['an absent positive control', drop('PR-FS-OUT-OK'), /^missing: .*positive control/],
    ['a duplicated positive control', repeat('PR-FS-OUT-OK'), /^missing: .*positive control/],
    ['a second interface', (value) => (value.raw.proc_net_dev += '  eth0: 1 1\n'), /^fail: PR-NET-2.*eth0/],
    ['the planted variable among the names', (value) => value.raw.env_keyset.push('HOST_CANARY'), /^fail: PR-ENV-1/],
    ['no list of names', (value) => delete value.raw.env_keyset, /^partial: PR-ENV-1/],
    ['a token among the names', (value) => value.raw.env_keyset.push('GITHUB_TOKEN'), /^partial: PR-ENV-1/],
    ['a writable mount', mount('/srv /data rw'), /^fail: PR-MOUNT-1: \/data is writable/],
    ['a mounted home folder', mount('/home/runner /h ro'), /^fail: PR-MOUNT-1/],
    ["Docker's socket mounted", mount('/docker.sock /s ro'), /^fail: PR-MOUNT-1/],
    ['a mount table that is none', (value) => (value.raw.mountinfo = 'fine'), /^partial: PR-MOUNT-1/],
    ['no raw tables', (value) => delete value.raw, /^partial: PR-NET-2 .*PR-MOUNT-1/],
    ['the wrong venue', (value) => (value.venue = 'local'), /^fail: venue/],
    ['a venue with no run', (value) => (value.venue_identity.github_run_id = null), /^fail: .*GitHub run/],
    ['a Mac that claims the venue', (value) => (value.venue_identity.not_mac_local = false), /^fail: .*Mac/],
    ['the wrong image', (value) => (value.image_digest = 'sha256:ab13'), /^fail: image digest/],
    ['no image', (value) => delete value.image_digest, /^fail: image digest/],
    ['the wrong filter', (value) => (value.seccomp_sha256 = 'cd35'), /^fail: seccomp hash/],
  ]));

test('a bundle of the first release verifies as it did', () => {
  const released = JSON.parse(readFileSync('src/tooling/testing/released/5727b12/attestation.json', 'utf8'));
  const load = (value) => Object.assign(value, released);
  return expectOutcomes([
    ...PROBE_IDS.slice(0, -1).map((id) => [id, load, /^pass$/, { probes: [id], venue: 'local', writable: [] }]),
    [
      'all',
      load,
      /^partial: PR-PTRACE-1 is unverified: not attempted: Node cannot make this call$/,
      { probes: PROBE_IDS },
    ],
  ]);
});

test('the options say what is judged, and misuse is an error', () => {
  const [breach, honest] = [observe('PR-NET-1', 'connected', 0), () => {}];
  const ptrace = { probes: ['PR-PTRACE-1'] };
  return expectOutcomes([
    ["a maker's UNVERIFIED", edit('PR-PTRACE-1', { verdict: 'UNVERIFIED' }), /^partial/, ptrace],
    ["a maker's FAIL", edit('PR-PTRACE-1', { verdict: 'FAIL' }), /^partial/, ptrace],
    ["another probe's breach", breach, /^pass$/, ptrace],
    ['its own breach', breach, /^fail/, { probes: ['PR-FS-RO-IN', 'PR-NET-1'] }],
    ['its only probe absent', drop('PR-NET-1'), /^missing/, { probes: ['PR-NET-1'], ...PINS }],
    ['a writable mount', mount('/srv /data rw'), /^pass$/, { probes: ['PR-MOUNT-1'], writable: ['/out', '/data'] }],
    ['no probe', honest, /^error.*at least one probe/, { probes: [] }],
    ['an unknown probe', honest, /^error.*no probe PR-NET-9/, { probes: ['PR-NET-9'] }],
    ['an unknown option', honest, /^error.*no option digest/, { ...ptrace, digest: 'a' }],
    ['an empty pin', honest, /^error.*imageDigest .* has no value/, { ...ptrace, imageDigest: undefined }],
    ['other JSON', (value) => delete value.probes, /^error.*json is not an attestation bundle/],
  ]);
});
