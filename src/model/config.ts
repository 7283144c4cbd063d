import type { Need } from './check.ts';

export const CONFIG_FILE = 'upheld.yaml';

export const BACKENDS = ['auto', 'bubblewrap', 'docker', 'podman', 'sprite', 'node'] as const;

export interface SandboxConfig {
  backend: (typeof BACKENDS)[number];
  require?: 'os';
  image?: string;
  /** Limits of a container. */
  memory?: string;
  pids?: number;
  /** More host paths that checks may read. */
  readOnly: string[];
  /** Names of variables to pass in. */
  env: string[];
  allow: Need[];
  /** Chromium's path, where it is not on PATH. */
  chromium?: string;
}

export interface Waiver {
  requirement: string;
  by: string;
  reason: string;
  expires: string;
  /** Its line in the config file. */
  line?: number;
}

export interface Decision {
  id: string;
  title: string;
  requires: string[];
  atLeast: 'pass' | 'partial';
  enforce: boolean;
  line?: number;
}

export interface SiteConfig {
  /** Where the site is published, for citations. */
  url?: string;
  /** The repository's web address, for links to source at a commit. */
  repository?: string;
  logo?: string;
  /** A hex colour. */
  accent?: string;
  css: string[];
  public?: string;
}

export interface Config {
  title: string;
  spec: string[];
  docs: string[];
  checks: string[];
  tests: string[];
  sources: string[];
  conventions: string[];
  redact: string[];
  sandbox: SandboxConfig;
  approvers: string[];
  waivers: Waiver[];
  decisions: Decision[];
  site: SiteConfig;
}

export const defaultConfig = (): Config => ({
  title: 'Requirements',
  spec: ['spec/**/*.{adoc,asciidoc,md,markdown}'],
  docs: ['docs/**/*.{adoc,asciidoc,md,markdown}'],
  checks: ['checks/**/*.check.ts'],
  tests: [],
  sources: [],
  conventions: [],
  redact: [],
  sandbox: { backend: 'auto', readOnly: [], env: [], allow: [] },
  approvers: [],
  waivers: [],
  decisions: [],
  site: { css: [] },
});
