import { check } from 'upheld';

check('parcel.code', 'codes are long', { covers: ['at least six digits'] }, async ({ evidence, expect, target }) => {
  const locker = await evidence.json(`evidence/${target.params.model}.json`);
  expect(locker.digits, 'digits').toBeGreaterThanOrEqual(6);
});

check('parcel.attempts', 'it locks', async ({ evidence, expect, target }) => {
  const locker = await evidence.json(`evidence/${target.params.model}.json`);
  expect(locker.attempts, 'attempts').toBeLessThanOrEqual(5);
});

check('parcel.weight', 'shelves are strong', async ({ evidence, expect, target }) => {
  const locker = await evidence.json(`evidence/${target.params.model}.json`);
  for (const [shelf, load] of Object.entries(locker.shelves)) expect.soft(load, shelf).toBeGreaterThanOrEqual(20);
});

check('locker:door.alarm', 'the alarm is on', async ({ evidence, expect, target }) => {
  const locker = await evidence.json(`evidence/${target.params.model}.json`);
  expect(locker.alarm, 'alarm').toBe(true);
});

check('locker:cooling', 'it is cold', async ({ evidence, expect, target }) => {
  const locker = await evidence.json(`evidence/${target.params.model}.json`);
  expect(locker.degrees, 'degrees').toBeLessThan(5);
});
