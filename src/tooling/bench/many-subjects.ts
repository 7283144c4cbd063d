import path from 'node:path';
import { measure } from './measure.ts';
import { pageLoad } from './page-load.ts';
import type { Files } from './projects.ts';
import { lazy } from './warm-check.ts';
import { upheldProgram, workspaceOf } from './workspace.ts';

const CHECK = `import { check } from 'upheld';

check('hosts.tls', 'every host has TLS', async ({ evidence, each, expect }) => {
  const hosts = await evidence.json('hosts.json');
  await each('host', hosts, (host) => expect(host.tls, 'TLS').toBe(true));
});
`;

/** One check of that many hosts, of which every tenth fails. */
function hosts(length: number): Files {
  const all = Array.from({ length }, (_, index) => ({ name: `host-${index}`, tls: index % 10 > 0 }));
  return [
    ['spec/a.md', 'r[hosts.tls]\nEvery host MUST have TLS.\n'],
    ['checks/a.check.ts', CHECK],
    ['hosts.json', JSON.stringify(all, undefined, 2)],
  ];
}

/** The lock knows the failures, so a run compares them all and its gate holds. */
const accepted = (length: number) =>
  lazy(async () => {
    const { surroundings } = workspaceOf(hosts(length));
    await measure([upheldProgram, 'accept', '--reason', 'Known.'], surroundings);
    return surroundings;
  });

export function manySubjects() {
  const some = accepted(10_000);
  const tenfold = accepted(100_000);
  const site = lazy(async () => {
    await measure([upheldProgram, 'build'], await some());
    return path.join((await some()).cwd, 'dist');
  });
  return {
    '10,000 subjects': async () => measure([upheldProgram, 'check', '--ci'], await some()),
    '100,000 subjects': async () => measure([upheldProgram, 'check', '--ci'], await tenfold()),
    'Page of 1,000 failures': async () => pageLoad(await site(), 'spec/a/index.html'),
  };
}
