import { check } from 'upheld';

check('review.log', 'openings are logged', async ({ evidence, expect, missing }) => {
  const rows = await evidence.csv('evidence/log.csv');
  expect(rows.length, 'openings').toBeGreaterThan(0);
  if (rows.some((row) => !row.time)) missing('time');
});
