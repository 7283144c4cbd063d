import { execFileSync, spawnSync } from 'node:child_process';
import path from 'node:path';
import { expect, test } from 'vitest';
import { requireProgram } from '../../tooling/testing/machine.ts';
import { cli, project, temporaryFolder } from '../../tooling/testing/project.ts';
import { signedProject } from '../../tooling/testing/signing.ts';

/** An ssh-keygen that answers as OpenSSH did before 8.9. */
function olderOpenSsh(real) {
  const script = `#!/bin/sh
[ "$2" = match-principals ] && { echo 'Unsupported operation for -Y: "match-principals"' >&2; exit 1; }
exec ${real} "$@"`;
  const { root } = project({ 'ssh-keygen': script });
  execFileSync('chmod', ['+x', path.join(root, 'ssh-keygen')]);
  return root;
}

test('an older OpenSSH verifies the right keys, and cannot tell of a wrong one', async (context) => {
  const real = requireProgram(context, 'ssh-keygen');
  const one = signedProject(['review'], { signOffs: [{ match: ['review'], by: ['ben'] }] });
  await one.sign('review', 'ben');
  await one.upheld('accept');
  one.commit();
  const pack = path.join(temporaryFolder(), 'release.zip');
  await one.upheld('pack', '--out', pack, '--key', one.key('ana'), '--as', 'ana');
  one.write({ 'wrong.signers': one.line('ana') + one.line('ben', 'cy') });
  one.env.PATH = `${olderOpenSsh(real)}:${one.env.PATH}`;

  const verify = (signers) => one.upheld('verify', pack, '--signers', signers);
  const [right, wrong] = await Promise.all([verify('upheld.signers'), verify('wrong.signers')]);
  expect(right.exitCode, right.output).toBe(0);
  expect([wrong.exitCode, wrong.stdout]).toEqual([3, expect.stringContaining('OpenSSH 8.9')]);
});

test('with no terminal, a key with a passphrase is named as the cause', (context) => {
  requireProgram(context, 'ssh-keygen');
  const { root, env, key } = signedProject(['review']);
  execFileSync('ssh-keygen', ['-q', '-p', '-P', '', '-N', 'made-up words', '-f', key('ana')]);
  const args = [cli, 'sign', 'review', '--as', 'ana', '--key', key('ana'), '--note', 'Read it', '--yes'];
  // A session of its own has no terminal, even where the tests run in one.
  const options = { cwd: root, env: { ...env, DISPLAY: '', SSH_ASKPASS: '' }, detached: true, encoding: 'utf8' };
  const { status, stderr } = spawnSync(process.execPath, args, options);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/has a passphrase, and there is no terminal[^]*ssh-add/)]);
});
