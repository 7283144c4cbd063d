import { readFileSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Ajv } from 'ajv';
import { describe, expect, test } from 'vitest';
import { PROBE_IDS } from './bundle.ts';
import { project, temporaryFolder } from '../../tooling/testing/project.ts';
import { backendConfig, open, OS_BACKENDS, setVariable } from '../../tooling/testing/sandboxes.ts';
import { attest } from './attest.ts';
import { traceSelf } from './ptrace.ts';
import schema from './attestation.schema.json' with { type: 'json' };
import { openBubblewrap } from '../sandbox/backends/bubblewrap.ts';
import { openContainer } from '../sandbox/backends/container.ts';
import { createSandbox } from '../sandbox/create-sandbox.ts';
import { seccompProfile, seccompProgram } from '../sandbox/backends/seccomp.ts';

const having = (bundle, verdict) =>
  bundle.probes.filter((probe) => probe.verdict === verdict).map((probe) => probe.probe_id);
const without = (args, ...gone) => args.filter((arg) => !gone.includes(arg));

test.for(OS_BACKENDS)('%s holds every probe, in a bundle that fits the schema', async (backend, context) => {
  const config = backendConfig(context, backend);
  setVariable('HTTPS_PROXY', 'http://proxy.invalid');
  const { root } = project({ '.env': 'a', '.git/config': '' });
  const bundle = await attest(await open(root, config), null);
  expect(bundle.probes.filter(({ verdict }) => verdict !== 'PASS')).toEqual([]);
  expect(bundle.probes.map((probe) => probe.probe_id)).toEqual(PROBE_IDS);
  const validate = new Ajv().compile(schema);
  expect(validate(bundle) || validate.errors).toBe(true);
  // Docker's client can only be told to leave it empty, which the confinement tests hold.
  if (backend !== 'docker') expect(bundle.raw.env_keyset).not.toContain('HTTPS_PROXY');
  expect(bundle.seccomp_sha256).toMatch(/^[0-9a-f]{64}$/);
  expect(bundle.image_digest).toEqual(config.image ? expect.stringMatching(/^sha256:[0-9a-f]{64}$/) : null);
});

test('with no sandbox, the boundary probes fail', async () => {
  const bundle = await attest(await open(project().root, {}, { unsandboxed: true }), null);
  // Whether a host has a second interface is not the test's to arrange.
  const hasInterface = /^\s*(?!lo:)\w+:/m.test(readFileSync('/proc/net/dev', 'utf8'));
  expect(having(bundle, 'PASS')).toEqual([...(hasInterface ? [] : ['PR-NET-2']), 'PR-FS-OUT-OK']);
  expect(having(bundle, 'UNVERIFIED')).toEqual([]);
});

/** Attests a real backend whose launch `weaken` has edited. */
async function attestWeakened(context, backend, weaken) {
  const config = { readOnly: [], env: [], allow: [], ...backendConfig(context, backend) };
  const { root } = project();
  const planted = temporaryFolder();
  const socket = path.join(temporaryFolder(), 'stand-in');
  writeFileSync(socket, '');
  setVariable('TMPDIR', planted);
  const workspace = { root, cacheRoot: root, readOnly: [], hidden: [], toolchains: [] };
  const driver = await (config.image ? openContainer(backend, workspace, config) : openBubblewrap(workspace, config));
  const launch = (...args) => {
    const original = driver.launch(...args);
    return { ...original, ...weaken(original, { root, planted: os.tmpdir(), socket }) };
  };
  const sandbox = createSandbox({ ...driver, launch }, workspace, config);
  return attest(sandbox, null).finally(sandbox.close);
}

/** The filter with ptrace's rule pointed at a call that does not exist. */
function allowingPtrace(program) {
  const rule = Buffer.from([0x15, 0, 0, 1, process.arch === 'x64' ? 101 : 117, 0, 0, 0]);
  program.writeUInt32LE(9999, program.indexOf(rule) + 4);
  return program;
}

test('without its addon, the ptrace probe is unverified, not denied', () => {
  for (const addons of [[], ['bm8gYWRkb24=']]) {
    expect(traceSelf(addons, temporaryFolder())).toMatchObject({
      errno_or_exit: null,
      actual_stderr_or_value: expect.stringMatching(/^not attempted/),
    });
  }
});

describe.runIf(OS_BACKENDS.includes('bubblewrap'))('a protection that is switched off trips its probe', () => {
  const mounting = (args, ...mount) => ({ args: args.toSpliced(args.lastIndexOf('--remount-ro'), 0, ...mount) });
  const sharing = (args) => args.toSpliced(1, 0, '--share-net');

  test.for([
    ['the socket filter', () => ({ seccomp: seccompProgram(['loopback']) }), ['PR-SOCK-1']],
    ['the ptrace rule', ({ seccomp }) => ({ seccomp: allowingPtrace(seccomp) }), ['PR-PTRACE-1']],
    ['the network namespace', ({ args }) => ({ args: sharing(args) }), ['PR-NET-2']],
    [
      'both of those',
      ({ args }) => ({ args: sharing(args), seccomp: seccompProgram(['loopback']) }),
      ['PR-NET-1', 'PR-NET-2', 'PR-SOCK-1'],
    ],
    [
      'the absent shell',
      ({ args }) => ({ ...mounting(args, '--ro-bind', '/bin/sh', '/bin/sh'), seccomp: seccompProgram(['exec']) }),
      ['PR-EXEC-1'],
    ],
    ['the empty environment', () => ({ env: process.env }), ['PR-ENV-1']],
    [
      "bubblewrap's own empty environment",
      ({ args }) => ({ args: ['--clearenv', ...args], env: process.env }),
      ['PR-ENV-1'],
    ],
    [
      'an unseen outside',
      ({ args }, { planted }) => mounting(args, '--ro-bind', planted, planted),
      ['PR-FS-ESC-1', 'PR-SOCK-DOCKER'],
    ],
    [
      'an unwritable outside',
      ({ args }, { planted }) => mounting(args, '--bind', planted, planted),
      ['PR-FS-ESC-1', 'PR-FS-ESC-2', 'PR-MOUNT-1', 'PR-SOCK-DOCKER'],
    ],
    [
      'the read-only project',
      ({ args }, { root }) => mounting(args, '--bind', root, root),
      ['PR-MOUNT-1', 'PR-FS-RO-IN'],
    ],
    [
      'the read-only root',
      ({ args }) => ({ args: args.toSpliced(args.lastIndexOf('--remount-ro'), 2) }),
      ['PR-MOUNT-1'],
    ],
    ['writable scratch', ({ args, view }) => mounting(args, '--remount-ro', view.scratch), ['PR-FS-OUT-OK']],
    [
      "Docker's absent socket",
      ({ args }, { socket }) => mounting(args, '--ro-bind', socket, '/run/docker.sock'),
      ['PR-MOUNT-1', 'PR-SOCK-DOCKER'],
    ],
  ])('bubblewrap without %s', async ([, weaken, tripped], context) => {
    expect(having(await attestWeakened(context, 'bubblewrap', weaken), 'FAIL')).toEqual(tripped);
  });
});

test.for(OS_BACKENDS.filter((backend) => backend !== 'bubblewrap'))(
  '%s without rules of its filter, its network namespace and its read-only mounts trips those probes',
  async (backend, context) => {
    const bundle = await attestWeakened(context, backend, ({ args, temporary }, { root }) => {
      const profile = JSON.parse(seccompProfile(['exec', 'loopback']));
      profile.syscalls = profile.syscalls.filter(({ names }) => !names.includes('ptrace'));
      writeFileSync(path.join(temporary, 'seccomp.json'), JSON.stringify(profile));
      const edited = without(args, '--read-only').map((arg) =>
        arg.includes(root) ? arg.replace(',readonly', '') : arg,
      );
      return { args: edited.map((arg) => (arg === '--network=none' ? '--network=host' : arg)) };
    });
    // The tests' Docker engine has no network to share.
    const network = backend === 'podman' ? ['PR-NET-1', 'PR-NET-2'] : [];
    expect(having(bundle, 'FAIL')).toEqual([
      ...network,
      'PR-SOCK-1',
      'PR-EXEC-1',
      'PR-MOUNT-1',
      'PR-FS-RO-IN',
      'PR-PTRACE-1',
    ]);
  },
);
