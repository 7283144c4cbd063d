import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { expect, test } from 'vitest';
import { cli } from '../project.ts';
import { byName, checksProject } from '../sandboxes.ts';
import { npmPackage } from './downloads.ts';

const listen = (address) =>
  `const server = net.createServer().listen(${address}); await once(server, 'listening'); server.close(); t.expect(1).toBe(1);`;

const CHECKS = {
  address: [{}, listen("0, '127.0.0.1'")],
  name: [{}, listen("0, 'localhost'")],
  'any address': [{}, listen('0')],
  callback: [{}, "await new Promise((done) => net.createServer().listen(0, '127.0.0.1', done)); t.expect(1).toBe(1);"],
  write: [{}, "fs.writeFileSync('written', '');"],
  after: [{}, 't.expect(1).toBe(1);'],
  declared: [{ needs: ['loopback'] }, listen("0, '127.0.0.1'")],
};

test.for(['25.9.0', '26.15.1'])('under the node sandbox of Node %s, listening takes the need loopback', (version) => {
  const node = path.join(npmPackage(`node-linux-${process.arch}`, version), 'bin/node');
  const { root, env } = checksProject({ sandbox: { backend: 'node' } }, CHECKS);
  const { stdout } = spawnSync(node, [cli, 'check', '--json'], { cwd: root, env, encoding: 'utf8' });
  const [blocked, pass] = [{ outcome: 'blocked' }, { outcome: 'pass' }];
  expect(byName(JSON.parse(stdout).requirements[0])).toMatchObject({
    address: { ...blocked, blocked: expect.stringContaining('loopback') },
    name: blocked,
    'any address': blocked,
    callback: blocked,
    write: blocked,
    after: pass,
    declared: pass,
  });
});
