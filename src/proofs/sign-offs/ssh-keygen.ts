import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { problem, Refusal } from '../../model/diagnostic.ts';
import { withScope } from '../../platform/scope.ts';

const NAMESPACE = ['-n', 'upheld'];
export const INSTALL_OPENSSH = 'Install OpenSSH 8.9 or later, and put its ssh-keygen on PATH.';

interface Call {
  input?: string | Uint8Array;
  /** Written into its working folder. */
  files?: Record<string, string>;
  /** Lets it ask for a passphrase, or for a touch of a hardware key. */
  interactive?: boolean;
}

/** Undefined where it cannot run. It runs in a folder of its own, so that no program of the project is found. */
const sshKeygen = (args: string[], { input = '', files = {}, interactive }: Call) =>
  withScope(undefined, async (scope) => {
    const cwd = scope.temporaryFolder('ssh');
    // A byte-order mark or a carriage return would make it refuse a key or a signature.
    for (const [name, content] of Object.entries(files))
      writeFileSync(path.join(cwd, name), `${content.replace(/^\ufeff|\r/g, '')}\n`);
    const child = spawn('ssh-keygen', ['-Y', ...args], {
      cwd,
      // With its input piped and DISPLAY set, it would ask through an askpass program, which few machines have.
      env: interactive && !process.env.SSH_ASKPASS ? { SSH_ASKPASS_REQUIRE: 'never', ...process.env } : process.env,
      stdio: ['pipe', 'pipe', interactive ? 'inherit' : 'pipe'],
    });
    child.stdin?.on('error', () => undefined).end(input);
    const read = (stream: typeof child.stdout) => (stream ? text(stream) : '');
    try {
      const [[code], stdout, stderr] = await Promise.all([
        once(child, 'close'),
        read(child.stdout),
        read(child.stderr),
      ]);
      return code === null ? undefined : { done: code === 0, stdout, stderr };
    } catch {
      return undefined;
    }
  });

/** `key` is a private key, or the public half of one that an agent holds. Only ssh-keygen opens it. */
export async function signMessage(message: string, key: string): Promise<string> {
  const call = { input: message, interactive: process.stderr.isTTY };
  const result = await sshKeygen(['sign', '-q', '-f', path.resolve(key), ...NAMESPACE], call);
  if (!result) throw new Refusal(problem('sign-failed', 'ssh-keygen cannot be run.', INSTALL_OPENSSH));
  if (result.done && result.stdout.includes('SSH SIGNATURE')) return result.stdout.replaceAll('\r', '');
  if (/incorrect passphrase|ssh_askpass/.test(result.stderr)) {
    const message = `${key} has a passphrase, and there is no terminal to ask for it.`;
    const hint = 'Run this in a terminal. Or add the key to your agent with `ssh-add`, and give --key its .pub file.';
    throw new Refusal(problem('sign-failed', message, hint));
  }
  const hint = call.interactive
    ? 'Its reason is above. --key takes a private key, or a public one whose private half is in your agent.'
    : 'Give --key a private key, or a public one whose private half is in your agent.';
  throw new Refusal(problem('sign-failed', `ssh-keygen did not sign with ${key}. ${result.stderr}`.trim(), hint));
}

interface Verified {
  signature: 'good' | 'bad' | 'unverified';
  key?: string;
}

export interface Signed {
  by: string;
  message: string | Uint8Array;
  signature: string;
}

/** `keys` is the text of an allowed_signers file. A key's validity is judged as of now, never as of a stated date. */
export async function verifySignature(keys: string, { by, message, signature }: Signed): Promise<Verified> {
  if (by.includes('\0')) return { signature: 'bad' };
  const args = ['verify', '-f', 'keys', '-I', by, '-s', 'signature', ...NAMESPACE];
  const result = await sshKeygen(args, { input: message, files: { keys, signature } });
  // One that is too old, or that runs as a user with no account, stops before it reaches a verdict.
  if (!result?.stdout) return { signature: 'unverified' };
  const key = result.done ? /^Good "upheld" signature .* key (\S+)\s*$/.exec(result.stdout)?.[1] : undefined;
  return key ? { signature: 'good', key } : { signature: 'bad' };
}

/** Undefined where ssh-keygen cannot tell, as before OpenSSH 8.9. */
export async function hasKeyFor(keys: string, name: string): Promise<boolean | undefined> {
  if (name.includes('\0')) return false;
  const result = await sshKeygen(['match-principals', '-f', 'keys', '-I', name], { files: { keys } });
  if (result?.done) return true;
  return result?.stderr.includes('No principal matched') ? false : undefined;
}
