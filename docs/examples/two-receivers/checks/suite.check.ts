import { check } from 'upheld';
import { delivery, NOON, receiverOf } from './harness.ts';

check('hooks:1.1', 'an altered body is refused', async (t) => {
  const { receive } = await receiverOf(t);
  t.expect(receive(delivery(), NOON).status, 'as signed').toBe(204);
  t.expect(receive({ ...delivery(), body: '{"paid":500}' }, NOON).status, 'altered').toBe(401);
});

check('hooks:1.2', 'a delivery is good for 300 seconds', async (t) => {
  const { receive } = await receiverOf(t);
  t.expect(receive(delivery(), NOON + 300).status, 'after 300 s').toBe(204);
  t.expect(receive(delivery(), NOON + 301).status, 'after 301 s').toBe(401);
});

check('hooks:1.3', 'the former key works in a rotation', { covers: ['accept the former key'] }, async (t) => {
  const { receive } = await receiverOf(t);
  t.expect(receive(delivery({ key: 'old key' }), NOON).status, 'status').toBe(204);
});

check('hooks:2.1', 'one byte too many gives 413', async (t) => {
  const { receive } = await receiverOf(t);
  t.expect(receive(delivery({ body: 'x'.repeat(65_536) }), NOON).status, 'at the limit').toBe(204);
  t.expect(receive(delivery({ body: 'x'.repeat(65_537) }), NOON).status, 'over the limit').toBe(413);
});

check('hooks:2.2', 'a repeat is handed on once', async (t) => {
  const { receive, handedOn } = await receiverOf(t);
  for (const now of [NOON, NOON + 5]) receive(delivery(), now);
  t.expect(handedOn, 'events').toHaveLength(1);
});

check('hooks:2.3', 'the event carries the ID', async (t) => {
  const { receive, handedOn } = await receiverOf(t);
  receive(delivery({ id: 'd-7' }), NOON);
  t.expect(handedOn[0]?.id, 'ID').toBe('d-7');
});

check('hooks:2.4', 'each refusal says why', async (t) => {
  const { receive } = await receiverOf(t);
  const refusals = [
    { name: 'wrong signature', sent: delivery({ key: 'guess' }) },
    { name: 'too old', sent: delivery({ sentAt: 0 }) },
    { name: 'too large', sent: delivery({ body: 'x'.repeat(65_537) }) },
  ];
  await t.each('refusal', refusals, ({ name, sent }) => {
    t.expect(receive(sent, NOON).reason, 'reason').toBe(name);
  });
});
