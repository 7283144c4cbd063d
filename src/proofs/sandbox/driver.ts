import type { Need } from '../../model/check.ts';
import type { Backend, SandboxView } from '../../model/sandbox.ts';
import type { DetectedToolchain } from './host/toolchains.ts';

export interface HiddenPath {
  path: string;
  /** A link cannot be covered by a mount, so its target is listed too. */
  kind: 'file' | 'folder' | 'link';
}

/** What every backend is told of the project. */
export interface Workspace {
  root: string;
  /** Holds the toolchain caches. It differs from `root` when that is an export of a commit. */
  cacheRoot: string;
  readOnly: string[];
  hidden: HiddenPath[];
  toolchains: DetectedToolchain[];
}

/** The user's project, which a sandbox's own root may be an export of. */
export interface Repository {
  root: string;
  commit: string;
  dirty: boolean;
  /** The standards that are installed, and so not in the commit: their project paths, and where each is read. */
  installed?: { folder: string; home: string }[];
}

/** What one process is given. Paths are real paths of the host. */
export interface Profile extends Pick<Workspace, 'root' | 'readOnly' | 'hidden'> {
  needs: Need[];
  /** The variables that config passes in. Their values must stay off command lines. */
  passed: Record<string, string>;
  /** Set with `exec`: the writable folder, and the name of each variable's folder in it. */
  cache?: { folder: string; variables: Record<string, string> };
}

/** The host command that starts a confined process. */
export interface Launch {
  command: string;
  args: string[];
  env: NodeJS.ProcessEnv;
  cwd?: string;
  view: SandboxView;
  /** Written to its file descriptor 3. */
  seccomp?: Buffer;
  /** Ends what killing its process group would leave behind. */
  kill?: [command: string, ...args: string[]];
  /** Descendants may have left its process group, and nothing else would end them. */
  strays?: boolean;
  /** A folder of the host to remove afterwards. */
  temporary?: string;
}

/** The part of a sandbox that differs between backends. */
export interface Driver {
  backend: Backend;
  image?: { name: string; digest: string };
  /** Where caches are kept, if not on this machine. */
  remoteCache?: string;
  lacks(need: Need): string | undefined;
  launch(program: string, profile: Profile): Launch;
  /** The filter, exactly as the backend is handed it. */
  seccomp?(needs: Need[]): Buffer;
  /** Synchronous, so that it can run while the host exits. */
  close?(): void;
}

/** A backend cannot start on this machine. */
export class Unavailable extends Error {
  readonly hint: string;

  constructor(reason: string, hint: string) {
    super(reason);
    this.hint = hint;
  }
}

export const HEAP_LIMIT = '--max-old-space-size=512';

/** Where an OS sandbox puts what is not the project's. */
export const INSIDE = {
  runtime: '/upheld/runtime',
  scratch: '/upheld/scratch',
  playwright: '/upheld/node_modules/playwright-core',
};

export const startsPrograms = (needs: Need[]): boolean =>
  needs.some((need) => need === 'exec' || need === 'browser' || need === 'processes');

export const opensSockets = (needs: Need[]): boolean =>
  needs.some((need) => need === 'loopback' || need === 'browser' || need === 'network');

/** `inside` gives a host path as the process sees it. */
export const viewOf = (profile: Profile, scratch: string, inside = (hostPath: string) => hostPath): SandboxView => ({
  root: inside(profile.root),
  scratch,
  readOnly: profile.readOnly.map(inside),
  hidden: profile.hidden.map(({ path }) => inside(path)),
});

export const browserView = (chromium?: string) =>
  chromium && { browser: { chromium, playwright: `${INSIDE.playwright}/index.mjs` } };

export function cacheVariables({ cache }: Profile, inside = (hostPath: string) => hostPath): Record<string, string> {
  if (!cache) return {};
  const folder = inside(cache.folder);
  const variables = Object.entries(cache.variables).map(([name, subfolder]) => [name, `${folder}/${subfolder}`]);
  return { UPHELD_CACHE: folder, ...Object.fromEntries(variables) };
}
