import { mkdtempSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, expect } from 'vitest';
import { project } from './project.ts';
import { checkFile, markdownRequirement, stateCheck } from './specs.ts';

const RUNNER = `= The runner
:experimental:

Jobs run on shared machines.footnote:[Each is replaced daily.] See <<store.backups>> and <<runner.network>>.

== Isolation

[role="requirement", id="runner.network", tags="security", owner="platform", refines="runner.safe"]
.No network
--
A job MUST NOT reach the network. The runner MUST log each *refused* connection. It MUST:

* name the job;
* name the address.
--

[role="requirement", id="runner.memory", owner="platform", action="Lower the limit", refines="runner.safe"]
.Bounded memory
--
A job MUST get at most 512 MB.
--

[role="requirement", id="runner.safe"]
.Jobs are isolated
--
The parts of isolation are listed above.
--

== Constructs

TIP: Press kbd:[Ctrl+K], or use menu:File[Open] and btn:[OK].

[WARNING]
.A titled warning
====
It holds a paragraph with \`code\` and #a mark#.
====

.A listing
[source,ts]
----
const limit = readLimit('a/rather/long/path/to/the/file/that/holds/the/limits/of/the/runner.json', 512); // <1>
----
<1> The default.

.A wide table
|===
|Machine |Region |Architecture |Operating system |Memory |Replacement

|runner-0001 |europe-north |aarch64 |Debian |64 GB |daily
|===

Term:: Its definition.

[horizontal]
CPU:: Two cores.

//-

. First
.. Nested
. Second

//-

* [x] Done
* [ ] Open

[quote, A manual]
Measure twice.

.A sidebar
****
Beside the point.
****

.More
[%collapsible]
====
Folded away.
====

image::plan.svg[The plan]
`;

const STORE = `# The store

Snapshots are encrypted at rest.[^1] Données chiffrées. 快照每天加密保存。 Резервные копии.

:::requirement[Daily backups]{id="store.backups" tags="data" was="store.snapshots"}
A backup MUST be made every day.
:::

:::requirement[Restores]{id="store.restores" owner="operator" action="Rehearse a restore" tags="data"}
A restore MUST be rehearsed each month.
:::

r[store/quota:v1]
A tenant MUST stay within its quota.

> [!NOTE]
> An alert.

- [x] A task
- [ ] ~~Another~~

| Left | Right |
| :--- | ----: |
| a    |     1 |

[^1]: With a key for each tenant.
`;

const CHECKS = checkFile(
  `
check('runner.network', 'the network is closed', {
  covers: ['NOT reach the network', 'name the job', 'name the address'],
  rejects: [{ 'runner.json': 'checks/open.json' }],
}, async ({ evidence, expect }) => {
  expect((await evidence.json('runner.json')).network, 'network mode').toBe('none');
});

check('runner.memory', 'the limit is low', async ({ evidence, expect }) => {
  expect((await evidence.json('runner.json')).memory, 'memory limit').toBeLessThanOrEqual(512);
});
`,
  stateCheck('store.backups'),
  stateCheck('store/quota:v1'),
);

const CONFIG = `title: Build farm
approvers: [owner]
decisions:
  - { id: pilot, title: Start the pilot, requires: [store.backups] }
  - { id: launch, title: Launch, requires: [runner.*, store.*] }
site: { repository: 'https://github.com/example/farm' }
`;

const WAIVER = `waivers:
  - { requirement: 'store/quota:v1', by: owner, reason: The pilot has one tenant, expires: 2999-01-01 }
`;

/** A project with a history, in which every status, kind of page and construct shows. Its gate fails. */
async function showcase() {
  const retired = markdownRequirement('store.tapes', 'Tapes MUST leave the building.');
  const made = project({
    'upheld.yaml': CONFIG,
    'spec/runner.adoc': RUNNER,
    'spec/store.md': `${STORE}\n${retired}`,
    'spec/plan.svg':
      '<svg xmlns="http://www.w3.org/2000/svg" width="900" height="40"><path d="M0 20h900" stroke="gray"/></svg>',
    'docs/guide.md': '# Operating the farm\n\nStart with [the backups](#store.backups), not [this](#nowhere).\n',
    'checks/farm.check.ts': CHECKS,
    'checks/open.json': { network: 'host' },
    'runner.json': { network: 'none', memory: 512 },
    'state.json': { 'store.backups': true, 'store/quota:v1': true },
  });
  await made.upheld('accept');
  made.commit();
  made.write({ 'spec/store.md': STORE });
  await made.upheld('accept', '--reason', 'Tapes are retired');
  made.commit();
  made.write({
    'upheld.yaml': CONFIG + WAIVER,
    'spec/store.md': STORE.replace('rehearsed each month', 'rehearsed each year'),
    'runner.json': { network: 'none', memory: 2048 },
    'state.json': { 'store.backups': true, 'store/quota:v1': false },
  });
  return made;
}

/** One page of each kind, the one for an unknown address last. */
export const PAGES = [
  '',
  'spec/runner/',
  'spec/store/',
  'docs/guide/',
  'matrix/',
  'matrix/tree/',
  'matrix/owners/',
  'source/checks/farm.check.ts/',
  'r/store.tapes/',
  'no/such/page/',
];

const folders = [];
afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** Gives the folder of a project's site, which is built once for a file of tests. */
export function builtOnce(makeProject, expectedExit, ...flags) {
  let built;
  async function build() {
    const { upheld } = await makeProject();
    const out = mkdtempSync(path.join(os.tmpdir(), 'upheld-test-'));
    folders.push(out);
    const { exitCode, output } = await upheld('build', '--out', out, ...flags);
    expect(exitCode, output).toBe(expectedExit);
    return out;
  }
  return () => (built ??= build());
}

export const showcaseSite = builtOnce(showcase, 1, '--base', 'HEAD');
