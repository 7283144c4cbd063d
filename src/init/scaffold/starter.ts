import { isTaken } from './write-new.ts';

const spec = (name: string) => `# Service

A requirement is a marked block of text, such as the one below. A check in \`checks/\` proves it.
Replace this example with your own.

:::requirement[Encrypted connections]{id="${name}.tls"}
The service MUST accept only TLS 1.3 connections.
:::
`;

const check = (name: string) => `import { check } from 'upheld';

check('${name}.tls', 'the oldest TLS version allowed is 1.3', async ({ evidence, expect }) => {
  const service = await evidence.json('evidence/${name}.json');
  expect(service.minimumTlsVersion, 'minimum TLS version').toBe('1.3');
});
`;

/** A requirement, a check that proves it, and the evidence that the check reads, under a name that is free. */
export function starterFiles(root: string): Record<string, string> {
  for (let attempt = 1; ; attempt++) {
    const name = attempt === 1 ? 'example' : `example-${attempt}`;
    const files = {
      [`spec/${name}.md`]: spec(name),
      [`checks/${name}.check.ts`]: check(name),
      [`evidence/${name}.json`]: '{\n  "minimumTlsVersion": "1.3"\n}\n',
    };
    if (!Object.keys(files).some((file) => isTaken(root, file))) return files;
  }
}
