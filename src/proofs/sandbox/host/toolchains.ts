export interface Toolchain {
  name: string;
  /** Files that show that a project uses it. */
  markers: string[];
  /** Its variables, and their folders in the cache. */
  variables: Record<string, string>;
  /** A command whose output names a folder that it will write to. */
  ask: [command: string, ...args: string[]];
}

export const TOOLCHAINS: Toolchain[] = [
  {
    name: 'Go',
    markers: ['go.mod', 'go.work'],
    variables: { GOCACHE: 'go-build', GOMODCACHE: 'go-mod', GOTMPDIR: 'go-tmp' },
    ask: ['go', 'env', 'GOCACHE'],
  },
  {
    name: 'npm',
    markers: ['package.json'],
    variables: { npm_config_cache: 'npm' },
    ask: ['npm', 'config', 'get', 'cache', '--no-update-notifier'],
  },
  {
    name: 'Cargo',
    markers: ['Cargo.toml'],
    variables: { CARGO_HOME: 'cargo', CARGO_TARGET_DIR: 'cargo-target' },
    ask: ['cargo', 'metadata', '--no-deps', '--offline', '--format-version=1'],
  },
  {
    name: 'pip',
    markers: ['pyproject.toml', 'requirements.txt', 'setup.py', 'Pipfile'],
    variables: { PIP_CACHE_DIR: 'pip', UV_CACHE_DIR: 'uv', PYTHONPYCACHEPREFIX: 'pycache' },
    ask: ['python3', '-m', 'pip', '--disable-pip-version-check', 'cache', 'dir'],
  },
];

/** A toolchain, with the folder nearest the root that uses it, as a project path. */
export interface DetectedToolchain extends Toolchain {
  folder: string;
}
