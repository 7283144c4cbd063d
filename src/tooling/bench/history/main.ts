import { execFileSync, spawnSync } from 'node:child_process';
import path from 'node:path';
import { Command } from 'commander';
import type { Finding, Report } from '../../../model/report.ts';
import { writeFiles } from '../projects.ts';
import { removeWorkspaces, upheldProgram, workspaceOf } from '../workspace.ts';
import { tenChecks } from './policy.ts';

const WORKFLOWS = '.github/workflows';
const IDENTITY = ['-c', 'user.name=Replay', '-c', 'user.email=replay@example.invalid', '-c', 'commit.gpgsign=false'];

const program = new Command('npm run bench:history --')
  .description("Replay a clone's commits, in order, through the strict gate with ten checks. The clone is only read.")
  .argument('<clone>', 'a git repository')
  .argument('<folder...>', 'where it keeps its manifests')
  .option('--commits <count>', 'how many of the latest that touch those folders or a workflow', '100')
  .parse();
const [clone = '', ...folders] = program.args;

const { surroundings } = workspaceOf([]);
process.once('exit', removeWorkspaces);
const git = (...args: string[]) =>
  execFileSync('git', [...IDENTITY, ...args], { ...surroundings, encoding: 'utf8' }).trim();
const upheld = (...args: string[]) =>
  spawnSync(process.execPath, [upheldProgram, ...args], { ...surroundings, encoding: 'utf8', maxBuffer: 2 ** 30 });

function commit(message: string): void {
  git('add', '-A');
  git('commit', '-q', '--allow-empty', '-m', message);
}

/** Makes the evidence that of a commit of the clone, and leaves the project's own files alone. */
function takeEvidenceOf(hash: string): void {
  const places = [...folders, WORKFLOWS];
  git('rm', '-rq', '--ignore-unmatch', '--', ...places);
  const present = git('ls-tree', '--name-only', hash, '--', ...places)
    .split('\n')
    .filter(Boolean);
  if (present.length > 0) git('checkout', hash, '--', ...present);
}

function accept(...flags: string[]): void {
  const { status, stdout, stderr } = upheld('accept', '--reason', 'Replayed', ...flags);
  if (status !== 0) throw new Error(stdout + stderr);
}

function findingsOn(hash: string): Finding[] {
  git('checkout', '-qB', 'change');
  takeEvidenceOf(hash);
  commit(hash);
  const { gate, diagnostics } = JSON.parse(
    upheld('check', '--ci', '--frozen', '--base', 'main', '--json').stdout,
  ) as Report;
  if (gate.verdict === 'invalid') throw new Error(JSON.stringify(diagnostics));
  if (gate.findings.length > 0) {
    accept('--base', 'main');
    commit('Accept');
  }
  git('branch', '-f', 'main');
  return gate.findings;
}

git('clone', '-q', '--shared', '--no-checkout', path.resolve(clone), '.');
const limit = `-${Number(program.opts().commits) + 1}`;
const [first = '', ...hashes] = git('log', '--first-parent', limit, '--format=%H', '--', ...folders, WORKFLOWS)
  .split('\n')
  .reverse();
git('switch', '-q', '--orphan', 'replay');
takeEvidenceOf(first);
writeFiles(surroundings.cwd, [
  ...tenChecks(folders.map((folder) => `${folder}/**/*.{yaml,yml}`)),
  ['.gitignore', '.upheld/\n'],
]);
accept();
commit('Start');
git('branch', '-f', 'main');
git('remote', 'remove', 'origin');

const counts = { passed: 0, 'needed only `upheld accept`': 0, 'were stopped': 0 };
for (const hash of hashes) {
  const findings = findingsOn(hash);
  const stops = findings.filter(({ rule }) => rule !== 'baseline-behind');
  counts[stops.length > 0 ? 'were stopped' : findings.length > 0 ? 'needed only `upheld accept`' : 'passed']++;
  if (stops.length > 0) console.log(git('log', '-1', '--format=%h %s', hash));
  for (const { rule, id, message } of stops) console.log(`  ${rule} ${id}: ${message}`);
}
const totals = Object.entries(counts).map(([state, count]) => `${count} ${state}`);
console.log(`\nOf ${hashes.length} commits, ${totals.join(', ')}.`);
