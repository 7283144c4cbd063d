import { readFileSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Ajv } from 'ajv';
import { describe, expect, test } from 'vitest';
import { PROBE_IDS } from '../model/attestation.ts';
import { project, temporaryFolder } from '../testing/project.ts';
import { backendConfig, open, setVariable } from '../testing/sandboxes.ts';
import { attest } from './attest.ts';
import schema from './attestation.schema.json' with { type: 'json' };
import { openBubblewrap } from './bubblewrap.ts';
import { openContainer } from './container.ts';
import { createSandbox } from './create-sandbox.ts';
import { seccompProfile, seccompProgram } from './seccomp.ts';

const having = (bundle, verdict) =>
  bundle.probes.filter((probe) => probe.verdict === verdict).map((probe) => probe.probe_id);
const without = (args, ...gone) => args.filter((arg) => !gone.includes(arg));

test.for(['bubblewrap', 'podman'])(
  '%s holds every probe but ptrace, in a bundle that fits the schema',
  async (backend, context) => {
    const config = backendConfig(context, backend);
    setVariable('HTTPS_PROXY', 'http://proxy.invalid');
    const { root } = project({ '.env': 'a', '.git/config': '' });
    const bundle = await attest(await open(root, config), null);
    expect(bundle.probes.filter(({ verdict }) => verdict !== 'PASS')).toMatchObject([
      { probe_id: 'PR-PTRACE-1', verdict: 'UNVERIFIED' },
    ]);
    expect(bundle.probes.map((probe) => probe.probe_id)).toEqual(PROBE_IDS);
    const validate = new Ajv().compile(schema);
    expect(validate(bundle) || validate.errors).toBe(true);
    expect(bundle.raw.env_keyset).not.toContain('HTTPS_PROXY');
    expect(bundle.seccomp_sha256).toMatch(/^[0-9a-f]{64}$/);
    expect(bundle.image_digest).toEqual(backend === 'podman' ? expect.stringMatching(/^sha256:[0-9a-f]{64}$/) : null);
  },
);

test('with no sandbox, the boundary probes fail', async () => {
  const bundle = await attest(await open(project().root, {}, { unsandboxed: true }), null);
  // Whether a host has a second interface is not the test's to arrange.
  const hasInterface = /^\s*(?!lo:)\w+:/m.test(readFileSync('/proc/net/dev', 'utf8'));
  expect(having(bundle, 'PASS')).toEqual([...(hasInterface ? [] : ['PR-NET-2']), 'PR-FS-OUT-OK']);
  expect(having(bundle, 'UNVERIFIED')).toEqual(['PR-PTRACE-1']);
});

/** Attests a real backend whose launch `weaken` has edited. */
async function attestWeakened(context, backend, weaken) {
  const config = { readOnly: [], env: [], allow: [], ...backendConfig(context, backend) };
  const { root } = project();
  const planted = temporaryFolder();
  const socket = path.join(temporaryFolder(), 'stand-in');
  writeFileSync(socket, '');
  setVariable('TMPDIR', planted);
  const driver = await (backend === 'podman' ? openContainer(backend, config) : openBubblewrap(root, config));
  const launch = (...args) => {
    const original = driver.launch(...args);
    return { ...original, ...weaken(original, { root, planted: os.tmpdir(), socket }) };
  };
  const workspace = { root, cacheRoot: root, readOnly: [], hidden: [], toolchains: [] };
  return attest(createSandbox({ ...driver, launch }, workspace, config), null);
}

describe('a protection that is switched off trips its probe', () => {
  const mounting = (args, ...mount) => ({ args: args.toSpliced(args.lastIndexOf('--remount-ro'), 0, ...mount) });
  const sharing = (args) => args.toSpliced(1, 0, '--share-net');

  test.for([
    ['the socket filter', () => ({ seccomp: seccompProgram(['loopback']) }), ['PR-SOCK-1']],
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

  test('podman without its filter, its network namespace and its read-only mounts', async (context) => {
    const bundle = await attestWeakened(context, 'podman', ({ args, temporary }, { root }) => {
      writeFileSync(path.join(temporary, 'seccomp.json'), seccompProfile(['exec', 'loopback']));
      const edited = without(args, '--read-only').map((arg) =>
        arg.includes(root) ? arg.replace(',readonly', '') : arg,
      );
      return { args: edited.map((arg) => (arg === '--network=none' ? '--network=host' : arg)) };
    });
    expect(having(bundle, 'FAIL')).toEqual([
      'PR-NET-1',
      'PR-NET-2',
      'PR-SOCK-1',
      'PR-EXEC-1',
      'PR-MOUNT-1',
      'PR-FS-RO-IN',
    ]);
  });
});
