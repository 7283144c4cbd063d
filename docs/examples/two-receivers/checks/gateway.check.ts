import { check } from 'upheld';
import { delivery, NOON, receiverOf } from './harness.ts';

check('hooks:1.3', 'the former key lapses by itself', { covers: ['refuse it afterwards'] }, async (t) => {
  const { receive } = await receiverOf(t);
  t.expect(receive(delivery({ key: 'old key' }), NOON + 61).status, 'status').toBe(401);
});
