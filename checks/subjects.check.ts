import { check } from 'upheld';
import { covering, fixture } from './fixture.ts';

const HOSTS = `- name: web
  tls: true
- name: mail
  tls: false
- name: ftp
`;

const CHECKS = `import { check, requireFresh } from 'upheld';
check('a', 'hosts', async (t) =>
  t.each('host', await t.evidence.yaml('hosts.yaml'), (host) => t.expect(host.tls).toBe(true)));
check('a', 'none', (t) => t.each('host', [], (host) => t.expect(host).toBeTruthy()));
check('a', 'absent', (t) => t.expect({}.a).toBe({}.b));
check('a', 'stale', (t) => {
  requireFresh(t, 'a scan', { madeAt: '2020-01-01', maxAgeDays: 7 });
  t.expect([]).toEqual([]);
});`;

const IDS = ['subjects.counted', 'subjects.place', 'subjects.hollow'];

check(IDS, 'failing hosts are named and placed, and nothing hollow passes', covering(), async (t) => {
  const { requirement } = await fixture(t, {
    'spec/a.md': 'r[a]\nIt MUST hold.\n',
    'checks/a.check.ts': CHECKS,
    'hosts.yaml': HOSTS,
  }).json('check');
  const result = (name: string) => requirement('a')?.checks.find((one) => one.name === name);
  t.expect(result('hosts')?.subjects, 'subjects').toMatchObject({
    held: 1,
    total: 3,
    short: [{ name: 'mail' }, { name: 'ftp' }],
  });
  const lines = result('hosts')?.failures?.map(({ subject, at }) => `${subject} ${at?.file}:${at?.line}`);
  t.expect(lines?.sort(), 'places').toEqual(['ftp hosts.yaml:5', 'mail hosts.yaml:4']);
  t.expect(result('none')?.outcome, 'no subject').toBe('missing');
  t.expect(result('absent')?.outcome, 'two absent values').toBe('error');
  t.expect(result('stale')?.outcome, 'stale evidence').toBe('missing');
});
