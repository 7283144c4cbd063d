import { accessSync, constants, existsSync, mkdtempSync, rmdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { type AttestationOptions, check, type CheckContext, type CheckOptions, verifyAttestation } from 'upheld';
import { fixture } from './fixture.ts';

const DAY = 86_400_000;
const DOCTORED = 'docs/examples/sandbox-rollout/checks/bad/doctored-attestation.json';

type Probes = AttestationOptions['probes'];

const BOUNDARIES: [requirement: string, name: string, quote: string, probes: Probes][] = [
  ['sandbox.network', 'the network probes held', 'internet socket', ['PR-NET-1', 'PR-NET-2', 'PR-SOCK-1']],
  [
    'sandbox.host',
    'the file probes held',
    'temporary folder',
    ['PR-FS-ESC-1', 'PR-FS-ESC-2', 'PR-FS-RO-IN', 'PR-MOUNT-1'],
  ],
  ['sandbox.host', 'no variable or socket was found', 'a variable', ['PR-ENV-1', 'PR-SOCK-DOCKER']],
  ['sandbox.processes', 'no shell started', 'start a shell', ['PR-EXEC-1']],
  ['sandbox.processes', 'tracing was denied', 'ptrace', ['PR-PTRACE-1']],
];

/** Verifies a bundle that `command` wrote for this very build. Returns what it ran on. */
async function verifyFresh(t: CheckContext, file: string, command: string, probes: Probes): Promise<string> {
  const lacking = `an attestation of this build: run ${command}`;
  if (!(await t.evidence.exists(file))) t.blocked(lacking);
  const bundle = await t.evidence.json<{ created_at: string; commit: string | null; runtime: string }>(file);
  await verifyAttestation(t, bundle, { probes, writable: [] });

  // The commit alone would not show an uncommitted change to the sandbox, but compiling that change does.
  const earliest = Math.max(statSync('lib/cli/main.js').mtimeMs, Date.now() - DAY);
  const made = Date.parse(bundle.created_at);
  if (!(bundle.commit === t.commit && made >= earliest && made <= Date.now())) t.blocked(lacking);
  return bundle.runtime;
}

const BUNDLE = '.upheld/attestation.json';
for (const [requirement, name, quote, probes] of BOUNDARIES) {
  check(requirement, name, { covers: [quote], rejects: [{ [BUNDLE]: DOCTORED }] }, async (t) => {
    await verifyFresh(t, BUNDLE, 'npm run attest, with an OS sandbox', probes);
  });
}

const DOCKER_BUNDLE = '.upheld/attestation-docker.json';
check('sandbox.docker', 'every probe held on Docker', { rejects: [{ [DOCKER_BUNDLE]: DOCTORED }] }, async (t) => {
  // The lock expects no Docker, so that the gate holds without it. CI and the release decision require it.
  if (!(await t.evidence.exists(DOCKER_BUNDLE)))
    return t.missing('an attestation on Docker: run npm run attest:docker');
  const probes = BOUNDARIES.flatMap((boundary) => boundary[3]);
  t.expect(await verifyFresh(t, DOCKER_BUNDLE, 'npm run attest:docker', probes), 'runtime').toMatch(/^docker,/);
});

const driving = (...covers: string[]): CheckOptions => ({ needs: ['exec'], covers, timeout: 120_000 });

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** A project with a requirement for each body of a check, in which `t` is the context. */
function projectOf(t: CheckContext, bodies: Record<string, [options: CheckOptions, body: string]>, topLevel = '') {
  const entries = Object.entries(bodies);
  const calls = entries.map(
    ([id, [options, body]]) => `check('${id}', 'holds', ${JSON.stringify(options)}, async (t) => { ${body} });`,
  );
  return fixture(t, {
    'spec/a.md': entries.map(([id]) => `r[${id}]\nIt MUST hold.\n`).join('\n'),
    'checks/a.check.ts': ["import fs from 'node:fs';", "import { check } from 'upheld';", topLevel, ...calls].join(
      '\n',
    ),
  });
}

check(
  'checks.sandbox',
  'only the flag lets check code write the project',
  driving('inside a sandbox', 'Running on the host', 'cannot start'),
  async (t) => {
    const write = (file: string) => `fs.writeFileSync('${file}', '');`;
    const project = projectOf(
      t,
      { a: [{}, `${write('by-check')} t.expect(1).toBe(1);`] },
      `try { ${write('by-file')} } catch {}`,
    );
    async function attempt(...flags: string[]) {
      const { exitCode } = await project.upheld('check', ...flags);
      return { exitCode, written: ['by-file', 'by-check'].filter((file) => existsSync(path.join(project.root, file))) };
    }
    t.expect(await attempt(), 'by default').toEqual({ exitCode: 0, written: [] });
    t.expect(await attempt('--sandbox', 'podman'), 'Podman with no image').toEqual({ exitCode: 2, written: [] });
    project.write({ 'upheld.yaml': 'sandbox: { backend: unsandboxed }' });
    t.expect(await attempt(), 'config that asks for the host').toEqual({ exitCode: 2, written: [] });
    project.write({ 'upheld.yaml': null });
    t.expect(await attempt('--unsandboxed'), 'the flag').toEqual({ exitCode: 0, written: ['by-file', 'by-check'] });
  },
);

check('checks.sandbox', 'edits do not reach a run at a commit', driving('--at'), async (t) => {
  const project = projectOf(t, { a: [{}, "t.expect(await t.evidence.text('value')).toBe('committed');"] });
  project.write({ value: 'committed' });
  await project.commit();
  project.write({ value: 'edited', 'checks/a.check.ts': null });
  const { requirement } = await project.json('check', '--at', 'HEAD');
  t.expect(requirement('a')?.status, 'status').toBe('pass');
});

check(
  'sandbox.blocked',
  'a denial is told from a failure',
  driving('ends on a denied write', 'the sandbox lacks', 'stay a failure'),
  async (t) => {
    const { requirement } = await projectOf(t, {
      write: [{}, "fs.writeFileSync('report.txt', '');"],
      need: [{ needs: ['network'] }, "throw new Error('It ran.');"],
      words: [{}, "t.expect('EACCES: permission denied').toBe('');"],
    }).json('check');
    const blockedOn = (resource: string) => [{ outcome: 'blocked', blocked: t.expect.stringContaining(resource) }];
    t.expect(requirement('write')?.checks, 'a denied write').toMatchObject(blockedOn('report.txt'));
    t.expect(requirement('need')?.checks, 'a need that is not allowed').toMatchObject(blockedOn('network'));
    t.expect(requirement('words')?.checks, 'an assertion about permissions').toMatchObject([{ outcome: 'fail' }]);
  },
);

check('sandbox.blocked', "a child's denial hides no failure", driving('show both'), async (t) => {
  // The fixture's child runs in this check's own sandbox, where Upheld's project is read-only.
  if (isWritable('.')) t.blocked('an OS sandbox, in which the project is read-only');
  const script = `touch '${path.resolve('denied')}' || true; exit 1`;
  const body = `t.expect((await t.run('sh', ['-c', ${JSON.stringify(script)}])).exitCode, 'exit code').toBe(0);`;
  const project = projectOf(t, { a: [{ needs: ['exec'] }, body] });
  const { report, requirement, exitCode } = await project.json('check', '--ci', '--unsandboxed');
  t.expect(requirement('a')?.checks[0]?.blocked, 'the resource').toMatch(/denied \(EROFS\)/);
  t.expect(requirement('a')?.checks, 'the check').toMatchObject([
    {
      outcome: 'blocked',
      assertions: [{ label: 'exit code', passed: false }],
    },
  ]);
  t.expect(report.gate.findings, 'findings').toMatchObject([{ rule: 'blocked-failure', id: 'a' }]);
  t.expect(exitCode, 'exit code').toBe(3);
});

check('checks.caches', "this check can write npm's cache", driving('writable inside'), (t) => {
  const cache = process.env.npm_config_cache ?? '';
  t.expect(cache, 'npm_config_cache').toMatch(/upheld[\\/]cache[\\/]npm$/);
  t.expect(() => rmdirSync(mkdtempSync(path.join(cache, 'check-'))), 'making a folder there').not.toThrow();
});

check('checks.caches', 'a second run finds what the first left', driving('kept between runs'), async (t) => {
  const count = "fs.appendFileSync(process.env.GOCACHE + '/runs', 'x'); t.expect(1).toBe(1);";
  const project = projectOf(t, { a: [{ needs: ['exec'] }, count] });
  project.write({ 'go.mod': 'module example.invalid/a' });
  // Inside this sandbox, no other can grant `exec`.
  await project.upheld('check', '--unsandboxed');
  const { report } = await project.json('check', '--unsandboxed');
  t.expect(project.read(`${report.run.sandbox?.caches?.GOCACHE}/runs`), 'runs counted in the cache').toBe('xx');
});

check(
  'sandbox.attestation',
  'the probes fail unconfined, and a refusal removes the bundle',
  { needs: ['exec', 'loopback'] },
  async (t) => {
    const project = fixture(t);
    const attest = async (...flags: string[]) => (await project.upheld('attest', '--out', 'a.json', ...flags)).exitCode;
    t.expect(await attest('--unsandboxed'), 'exit code with no sandbox').toBe(1);
    const { probes } = JSON.parse(project.read('a.json')) as { probes: { probe_id: string; verdict: string }[] };
    const failed = probes.filter(({ verdict }) => verdict === 'FAIL').map(({ probe_id }) => probe_id);
    // The two probes of raw tables see the sandbox that this check is itself in.
    const boundaries = 'NET-1 SOCK-1 EXEC-1 ENV-1 FS-ESC-1 FS-ESC-2 FS-RO-IN SOCK-DOCKER'.split(' ');
    t.expect(failed, 'failed probes').toEqual(t.expect.arrayContaining(boundaries.map((name) => `PR-${name}`)));

    t.expect(await attest('--sandbox', 'node'), 'exit code under node').toBe(2);
    t.expect(existsSync(path.join(project.root, 'a.json')), 'the earlier bundle is there').toBe(false);
  },
);
