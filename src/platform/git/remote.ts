import os from 'node:os';
import { problem, Refusal } from '../../model/diagnostic.ts';
import { didYouMean } from '../../model/nearest.ts';
import type { Scope } from '../scope.ts';
import { gitLine, runGit } from './git.ts';

const PATIENCE_SECONDS = 60;

/** An address may come from a file of the project, and other transports run a program that it names. */
const SETTINGS = [
  'protocol.allow=never',
  'protocol.ext.allow=never',
  ...['https', 'http', 'ssh', 'git', 'file'].map((protocol) => `protocol.${protocol}.allow=always`),
  `core.hooksPath=${os.devNull}`,
  'http.lowSpeedLimit=1',
  `http.lowSpeedTime=${PATIENCE_SECONDS}`,
  'maintenance.auto=false',
].flatMap((setting) => ['-c', setting]);

/** The user name of a web address is as often a token. */
export const withoutCredentials = (text: string): string =>
  text.replace(/\b(https?:\/\/)[^\s/]*@/gi, '$1').replace(/(:\/\/[^\s/:@]*):[^\s/]*@/g, '$1@');

function unreachable(url: string, cause: string): Refusal {
  const message = withoutCredentials(`${url} cannot be fetched: ${cause.replace(/^fatal: /, '').split('\n')[0]}`);
  const hint = 'Give the address that `git clone` takes, with any branch, tag or commit after a #.';
  return new Refusal(problem('unreachable-source', message, hint));
}

async function listRefs(folder: string, url: string, { signal }: Scope): Promise<Map<string, string>> {
  const timeout = AbortSignal.timeout(PATIENCE_SECONDS * 1000);
  const either = signal ? AbortSignal.any([signal, timeout]) : timeout;
  const { stdout, fault } = await runGit(folder, [...SETTINGS, 'ls-remote', '--', url], { signal: either });
  if (fault) throw unreachable(url, timeout.aborted ? `no answer came in ${PATIENCE_SECONDS} s` : fault);
  return new Map([...stdout.matchAll(/^(\w+)\t([^^\n]+)$/gm)].map(([, object = '', name = '']) => [name, object]));
}

/** Fetches one commit into a repository that ends with the scope. Nothing is checked out, so nothing of it can run. */
export async function fetchCommit(url: string, ref: string, scope: Scope) {
  const repository = scope.temporaryFolder('import');
  const refs = await listRefs(repository, url, scope);
  const named = [ref, `refs/tags/${ref}`, `refs/heads/${ref}`, `refs/${ref}`].find((name) => refs.has(name));
  const names = [...refs.keys()].flatMap((name) => /^refs\/(?:heads|tags)\/(.*)/.exec(name)?.[1] ?? []);
  const unknown = () => {
    const some = names.length > 0 ? `It has ${names.slice(-8).join(', ')}.` : 'It is empty.';
    const message = `${withoutCredentials(url)} has no branch, tag or commit "${ref}".`;
    return new Refusal(problem('unknown-ref', message, didYouMean(ref, names, some)));
  };
  if (!named && !/^[0-9a-f]{4,64}$/i.test(ref)) throw unknown();

  const format = [...refs.values()][0]?.length === 64 ? 'sha256' : 'sha1';
  await runGit(repository, ['init', '--template=', `--object-format=${format}`]);
  const fetch = async (flags: string[], ...refspecs: string[]) => {
    const args = [
      ...SETTINGS,
      'fetch',
      '--quiet',
      '--no-tags',
      '--no-recurse-submodules',
      ...flags,
      '--',
      url,
      ...refspecs,
    ];
    return (await runGit(repository, args, { signal: scope.signal })).fault;
  };
  // A short hash, or a server of plain files, needs the whole history.
  const whole = named ? [named] : ['refs/heads/*:refs/remotes/all/*', 'refs/tags/*:refs/tags/*'];
  const fault = (await fetch(['--depth=1'], named ?? ref)) && (await fetch([], ...whole));
  if (fault) throw unreachable(url, fault);
  const commit = await gitLine(
    repository,
    'rev-parse',
    '--verify',
    '--quiet',
    `${named ? 'FETCH_HEAD' : ref}^{commit}`,
  );
  if (!commit) throw unknown();
  return { repository, commit };
}
