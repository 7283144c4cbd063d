import { check } from 'upheld';

interface Service {
  routes: { name: string; tls: number; login: boolean }[];
  backups: { keepDays: number };
  cards: { encrypted: boolean };
}

check('tls', 'routes use a supported TLS', async ({ evidence, each, expect }) => {
  const { routes } = await evidence.yaml<Service>('service.yaml');
  await each('route', routes, (route) => expect(route.tls, 'TLS version').toBeGreaterThanOrEqual(1.2));
});

check('login', 'routes ask for a login', async ({ evidence, each, expect }) => {
  const { routes } = await evidence.yaml<Service>('service.yaml');
  await each('route', routes, (route) => expect(route.login, 'login').toBe(true));
});

check('backups', 'backups are kept long enough', async ({ evidence, expect, params }) => {
  const { backups } = await evidence.yaml<Service>('service.yaml');
  expect(backups.keepDays, 'days kept').toBeGreaterThanOrEqual(Number(params.keepDays));
});

check('cards', 'card numbers are encrypted', async ({ evidence, expect }) => {
  const { cards } = await evidence.yaml<Service>('service.yaml');
  expect(cards.encrypted, 'encrypted').toBe(true);
});
