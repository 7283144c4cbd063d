import { check, requirePresent } from 'upheld';

const RETURNED = 'evidence/returned/send-0001.zip';
const APPROVED = 'evidence/approved-send.json';

// The operator saved the file as "inputs..json", so it is found by a pattern.
const INPUTS = 'inputs*.json';

const approval = {
  type: 'object',
  required: ['target', 'content_sha256'],
  properties: { target: { type: 'string', format: 'email' }, content_sha256: { type: 'string' } },
} as const;

check(
  'send.content',
  'the message has the approved hash',
  { rejects: [{ [`${RETURNED}!/message.txt`]: 'checks/bad/other-message.txt' }] },
  async ({ evidence, expect }) => {
    const approved = await evidence.json(APPROVED, { schema: approval });
    const archive = await evidence.zip(RETURNED);
    expect(await archive.sha256('message.txt'), 'hash of the message').toBe(approved.content_sha256);
    expect((await archive.json(INPUTS)).content_sha256, 'hash that the operator recorded').toBe(
      approved.content_sha256,
    );
  },
);

check(
  'send.target',
  'the target is the approved one',
  { rejects: [{ [`${RETURNED}!/inputs..json`]: 'checks/bad/other-target.json' }] },
  async ({ evidence, expect }) => {
    const approved = await evidence.json(APPROVED, { schema: approval });
    const inputs = await (await evidence.zip(RETURNED)).json(INPUTS);
    expect(inputs.target, 'target').toBe(approved.target);
  },
);

check('send.record', 'the archive is complete', async (t) => {
  const archive = await t.evidence.zip(RETURNED);
  const fields = ['operator', 'run_id', 'target', 'content_sha256', 'requested_at', 'sent_at', 'confirmed_at'];
  await requirePresent(t, await archive.json(INPUTS), fields);
  await requirePresent(t, archive, ['message.txt', 'recordings/before-run.*', 'recordings/after-run.*']);
});

check(
  'send.production-off',
  'the config keeps production off',
  { rejects: [{ 'deploy/sends.toml': 'checks/bad/production-on.toml' }] },
  async ({ evidence, expect }) => {
    const { production } = await evidence.toml('deploy/sends.toml');
    expect(production, 'production').toEqual({ enabled: false, daily_limit: 0 });
  },
);

// upheld.yaml does not allow the network, so this check is blocked and never starts.
check('staging.relay', 'the relay is healthy', { needs: ['network'] }, async (t) => {
  const relay = process.env.STAGING_RELAY_URL ?? t.blocked('the variable STAGING_RELAY_URL');
  t.expect((await fetch(new URL('/health', relay))).status, 'status').toBe(200);
});
