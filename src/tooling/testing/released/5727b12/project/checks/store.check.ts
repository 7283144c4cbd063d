import { check } from 'upheld';

check('store.capacity', 'it has room', { covers: ['hold 10^6^ parcels'] }, async ({ evidence, expect }) => {
  expect((await evidence.json('evidence/store.json')).parcels, 'parcels').toBe(1e6);
});

check('store.encrypted', 'it is encrypted', async ({ evidence, expect }) => {
  expect((await evidence.json('evidence/store.json')).encrypted, 'encrypted').toBe(true);
});

check('store.backup', 'it is copied', async ({ evidence, expect, missing }) => {
  const store = await evidence.json('evidence/store.json');
  expect(store.nightly, 'nightly').toBe(true);
  if (!store.restored) missing('a restore');
});
