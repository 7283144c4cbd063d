const SPEC = `# Service

A requirement is a marked block of text. Each sentence in it that holds \`MUST\` is a clause,
which a check has to prove. Replace this example with your own.

:::requirement[Encrypted connections]{id="service.tls"}
The service MUST accept only TLS 1.3 connections.
:::
`;

const CHECK = `import { check } from 'upheld';

check('service.tls', 'the oldest TLS version allowed is 1.3', async ({ evidence, expect }) => {
  const service = await evidence.json('evidence/service.json');
  expect(service.minimumTlsVersion, 'minimum TLS version').toBe('1.3');
});
`;

const EVIDENCE = `{
  "minimumTlsVersion": "1.3"
}
`;

/** A requirement, a check that proves it, and the evidence that the check reads. */
export const STARTER = {
  'spec/service.md': SPEC,
  'checks/service.check.ts': CHECK,
  'evidence/service.json': EVIDENCE,
};
