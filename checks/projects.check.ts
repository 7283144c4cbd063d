import { check, type CheckContext, type Report } from 'upheld';
import { covering, fixture } from './fixture.ts';

const SPEC = 'r[on]\nIt MUST be on.\n\nr[locked]\nIt MUST be locked.\n';
const CHECK = `import { check } from 'upheld';
check('on', 'is on', async (t) => t.expect(await t.evidence.text('state.txt')).toBe('on'));`;
const TARGET = 'targets: { service: { report: service.json, standard: acme } }\n';

/** A policy, which is the owner's project too, and the report of a service that follows it. */
async function policyAndService(t: CheckContext) {
  const policy = {
    'upheld.yaml': 'params: { days: { type: integer, default: 30 } }\n',
    'spec/a.md': SPEC,
    'checks/a.check.ts': CHECK,
  };
  const copyIn = (folder: string) => Object.entries(policy).map(([file, text]) => [`${folder}/${file}`, text]);
  const project = fixture(t, {
    ...Object.fromEntries([...copyIn('owner'), ...copyIn('service/standards/acme')]),
    'owner/upheld.yaml': policy['upheld.yaml'] + TARGET,
    'owner/state.txt': 'on',
    'service/upheld.yaml': 'standards: { acme: { checks: true } }\n',
    'service/state.txt': 'on',
  });
  const send = () => project.upheld('check', '--root', 'service', '--reporter', 'json=owner/service.json');
  const owner = (command = 'check') => project.json(command, '--root', 'owner');
  return { ...project, send, owner };
}

const statusesIn = ({ requirements }: Report) =>
  requirements.map(({ targets }) => (targets?.service && 'status' in targets.service ? targets.service.status : ''));

check('projects.statuses', "statuses follow the service's report, for the same wording", covering(), async (t) => {
  const { send, owner, write } = await policyAndService(t);
  await send();
  t.expect(statusesIn((await owner()).report), 'as reported').toEqual(['pass', 'gap']);
  write({ 'owner/spec/a.md': SPEC.replace('be on', 'stay on') });
  t.expect(statusesIn((await owner()).report), 'after a rewording').toEqual(['gap', 'gap']);
  write({ 'owner/spec/a.md': SPEC, 'service/state.txt': 'off' });
  await send();
  t.expect(statusesIn((await owner()).report), "while only the owner's check passes").toEqual(['gap', 'gap']);
});

check('projects.unusable', 'each bad report gives gaps and its reason', covering(), async (t) => {
  const { send, owner, read, write } = await policyAndService(t);
  await send();
  const sound = read('owner/service.json');
  const cases = [
    { name: 'is absent', content: null },
    { name: 'is cut short', content: sound.slice(0, 500) },
    { name: 'is too old', content: sound.replace(/"startedAt": "\d+/, '"startedAt": "2001') },
    { name: 'contradicts itself', content: sound.replace('"status": "gap"', '"status": "pass"') },
  ];
  await t.each('report', cases, async ({ name, content }) => {
    write({ 'owner/service.json': content });
    t.expect(statusesIn((await owner('build')).report), 'statuses').toEqual(['gap', 'gap']);
    t.expect(read('owner/dist/index.html'), 'the overview').toContain(name);
  });
});

check('projects.caveats', 'a pass names the check file and the parameter that differ', covering(), async (t) => {
  const { send, owner, write } = await policyAndService(t);
  const caveats = async () =>
    (await owner()).requirement('on')?.checks.flatMap(({ reported }) => reported?.caveats ?? []);
  await send();
  t.expect(await caveats(), 'under the same checks').toEqual([]);
  write({
    'service/upheld.yaml': 'standards: { acme: { checks: true, params: { days: 90 } } }\n',
    'service/standards/acme/checks/a.check.ts': CHECK.replace("toBe('on')", 'toBeTruthy()'),
  });
  await send();
  t.expect(await caveats(), 'under others').toEqual([
    t.expect.stringContaining('checks/a.check.ts differs'),
    t.expect.stringContaining('days: 90'),
  ]);
});

check('projects.gate', 'a report that stops coming fails only an enforced decision', covering(), async (t) => {
  const { send, owner, read, write } = await policyAndService(t);
  await send();
  await owner('accept');
  t.expect(read('owner/upheld.lock'), 'the lock').not.toContain('service');
  write({ 'owner/service.json': null });
  t.expect((await owner()).exitCode, 'exit code with no decision').toBe(0);
  write({ 'owner/upheld.yaml': `${TARGET}decisions: [{ id: go, requires: ['on'], enforce: true }]\n` });
  t.expect((await owner()).exitCode, 'exit code with an enforced one').toBe(1);
});
