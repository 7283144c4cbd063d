import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { libFolder } from '../../platform/installation.ts';
import { measure, type Sample, type Surroundings } from './measure.ts';
import { benchFolder, installPeer } from './peers.ts';
import { antoraProject, type Files, type Format, starlightProject, upheldProject, writeFiles } from './projects.ts';
import type { GeneratedDocument } from './spec.ts';

export const upheldProgram = path.join(libFolder, 'cli/main.js');

const madeFolders: string[] = [];
let edits = 0;

/** Outside the project, as a user's is. */
const userCacheOf = (project: string) => `${project}-cache`;

export function removeWorkspaces(): void {
  for (const folder of madeFolders.splice(0)) rmSync(folder, { recursive: true, force: true });
}

/** A generated project, and the command that builds it into `dist`. */
export class Workspace {
  readonly surroundings: Surroundings;
  readonly #command: string[];
  readonly #document: string;
  readonly #page: string;
  #built = false;

  constructor(parent: string, files: Files, command: string[], page: string) {
    const cwd = path.join(parent, `project-${process.pid}-${madeFolders.length}`);
    madeFolders.push(cwd, userCacheOf(cwd));
    mkdirSync(cwd, { recursive: true });
    writeFiles(cwd, files);
    const { PATH, HOME } = process.env;
    const env = { PATH, HOME, XDG_CACHE_HOME: userCacheOf(cwd), ASTRO_TELEMETRY_DISABLED: '1', NO_COLOR: '1' };
    this.surroundings = { cwd, env };
    this.#command = command;
    this.#document = path.join(cwd, files[0]?.[0] ?? '');
    this.#page = path.join(cwd, 'dist', page);
  }

  /** Adds a new word to one requirement, and returns that word. */
  edit(): string {
    const word = `edit${++edits}made`;
    writeFileSync(this.#document, readFileSync(this.#document, 'utf8').replace(' MUST ', ` MUST ${word} `));
    return word;
  }

  async buildCold(...flags: string[]): Promise<Sample> {
    for (const made of ['dist', '.cache', '.astro', 'node_modules', userCacheOf(this.surroundings.cwd)]) {
      rmSync(path.resolve(this.surroundings.cwd, made), { recursive: true, force: true });
    }
    this.#built = flags.length === 0;
    return this.#build(flags, 'MUST');
  }

  async buildAfterEdit(): Promise<Sample> {
    if (!this.#built) await this.buildCold();
    return this.#build([], this.edit());
  }

  async #build(flags: string[], expected: string): Promise<Sample> {
    const sample = await measure([...this.#command, ...flags], this.surroundings);
    if (!readFileSync(this.#page, 'utf8').includes(expected)) throw new Error(`${this.#page} lacks "${expected}".`);
    return sample;
  }
}

export const workspaceOf = (files: Files): Workspace =>
  new Workspace(benchFolder, files, [upheldProgram, 'build'], 'spec/doc-0001/index.html');

export const upheldWorkspace = (spec: GeneratedDocument[], format: Format, withChecks = false): Workspace =>
  workspaceOf(upheldProject(spec, format, withChecks));

/** Without `files`, the commit is empty. */
export function commitAll({ surroundings: { cwd } }: Workspace, files = ['.']): void {
  const settings = ['user.name=Bench', 'user.email=bench@example.invalid', 'commit.gpgsign=false', 'gc.auto=0'];
  const git = (...args: string[]) => execFileSync('git', [...settings.flatMap((one) => ['-c', one]), ...args], { cwd });
  git('init', '-q', '-b', 'main');
  if (files.length > 0) git('add', ...files);
  git('commit', '-q', '--allow-empty', '-m', 'Start');
}

export function antoraWorkspace(spec: GeneratedDocument[]): Workspace {
  const home = installPeer('antora');
  const command = [path.join(home, 'node_modules/@antora/cli/bin/antora'), 'playbook.yml'];
  const workspace = new Workspace(home, antoraProject(spec), command, 'spec/doc-0001.html');
  // Antora reads a working tree only inside a repository that has a commit.
  commitAll(workspace, []);
  return workspace;
}

export function starlightWorkspace(spec: GeneratedDocument[]): Workspace {
  const home = installPeer('starlight');
  const command = [path.join(home, 'node_modules/astro/bin/astro.mjs'), 'build'];
  return new Workspace(home, starlightProject(spec), command, 'doc-0001/index.html');
}
