import { check } from 'upheld';
import { covering, fixture } from './fixture.ts';

const SETTINGS = {
  image: 'postgres:17',
  environment: { POSTGRES_PASSWORD: 'quince-1', URL: 'postgres://app:quince-2@db/app' },
  manifest: { kind: 'Secret', stringData: { licence: 'quince-3' } },
};

const CHECK = `import { check } from 'upheld';
check('a', 'reads', async ({ evidence, expect }) => {
  const settings = await evidence.json('settings.json');
  expect(settings).toMatchObject({ image: 'postgres:17' });
  expect(settings).toEqual({});
});`;

check(['secrets.default', 'secrets.passing'], 'a report on settings with passwords', covering(), async (t) => {
  const project = fixture(t, {
    'spec/a.md': 'r[a]\nIt MUST hold.\n',
    'checks/a.check.ts': CHECK,
    'settings.json': SETTINGS,
  });
  const { report, requirement } = await project.json('check');
  const [result] = requirement('a')?.checks ?? [];
  const [passing, failing] = result?.assertions ?? [];
  t.expect(JSON.stringify(report), 'the report').not.toContain('quince');
  t.expect(failing?.actual, 'the failing value').toContain('"image": "postgres:17"');
  t.expect(result?.hidden, 'the causes').toEqual([
    'a password in a URL',
    'the data of a Kubernetes Secret',
    'the key POSTGRES_PASSWORD',
  ]);
  t.expect(passing?.actual, 'the passing value').toBe('{"image": "postgres:17", 2 more keys}');
});
