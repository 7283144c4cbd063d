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
  /** Without it, every target. */
  targets?: string[];
  /** Its line in the config file. */
  line?: number;
}

export interface Decision {
  id: string;
  title: string;
  requires: string[];
  atLeast: 'pass' | 'partial';
  enforce: boolean;
  targets?: string[];
  /** The standard that brings it. */
  standard?: string;
  line?: number;
}

export interface TestReports {
  files: string[];
  /** A regular expression whose first group is an ID. */
  ids?: string;
  prefix?: string;
  map?: Record<string, string>;
  unboundFailures?: 'warn' | 'fail';
  line?: number;
}

export type ConventionSetting =
  | string
  | { sections: { root?: string }; line?: number }
  | { table: { id?: string; text?: string; title?: string; tags?: string[] }; line?: number }
  | { pattern: string; in: 'heading' | 'paragraph' | 'item' | 'row' | 'section'; line?: number };

/** How a set of documents is read: the project's own, or a standard's. */
export interface Reading {
  spec: string[];
  conventions: ConventionSetting[];
  clauses?: { keywords?: string[]; split?: 'sentence' | 'keyword' };
  asciidoc?: { attributes?: Record<string, string | boolean> };
}

/** A JSON Schema with a default. */
export type Parameter = Record<string, unknown> & { default: unknown };

export const defaultsOf = (parameters: Record<string, Parameter> = {}): Record<string, unknown> =>
  Object.fromEntries(Object.entries(parameters).map(([name, parameter]) => [name, parameter.default]));

/** What a standard that is an Upheld project has besides its text. Patterns are relative to its folder. */
export interface Brought {
  checks: string[];
  proofs: string[];
  defaults: Record<string, unknown>;
  /** The names of the standards that it brings along, and of those that they bring. */
  standards: string[];
  /** Of its checks, helpers, schemas and controls. */
  digest: string;
}

/** Its `spec` is relative to its folder. */
export interface Standard extends Reading {
  folder: string;
  /** The npm package, or `upheld:NAME`, that it comes from. */
  package?: string;
  /** Whether its own config and its checks come with it. */
  checks?: boolean;
  /** Selectors of the requirements to take. Without it, all. */
  select?: string[];
  /** The values that its texts show for `{{NAME}}`, and that its checks get. */
  params?: Record<string, unknown>;
  /** Set once its own config has been read. */
  brought?: Brought;
  /** Where the project's config names it, or the standard that brings it along. */
  line?: number;
  /** The lines of `select`, and of each parameter as `params.NAME`. */
  lines?: Record<string, number>;
}

/** An entry of the config that applies to what its selectors match. */
interface Rule {
  match: string[];
  /** Without it, every target. */
  targets?: string[];
  line?: number;
}

export interface Annotation extends Rule {
  gap?: string;
  owner?: string;
  action?: string;
  tags?: string[];
  refines?: string[];
  /** The standard that brings it. */
  standard?: string;
}

export interface NotApplicable extends Rule {
  reason: string;
  by: string;
}

export interface SignOffRule extends Rule {
  by: string[];
  quorum?: number;
  validDays?: number;
  covers?: string[];
}

/** @public */
export interface Target {
  title?: string;
  checks?: string[];
  tests?: (string | TestReports)[];
  params?: Record<string, unknown>;
  /** The file of another project's report, from which this target takes its statuses. */
  report?: string;
  /** The `project` that the report must name. */
  project?: string;
  /** The prefix that the other project gives these requirements. */
  standard?: string;
  /** The other project's site. */
  url?: string;
  maxAgeDays?: number;
  line?: number;
}

export interface SiteConfig {
  /** Where the site is published, for citations. */
  url?: string;
  /** The repository's web address, for links to source at a commit. */
  repository?: string;
  /** The kind of its host, where the address does not tell. */
  repositoryKind?: 'github' | 'gitlab' | 'bitbucket' | 'gitea';
  logo?: string;
  logoDark?: string;
  links?: { label: string; href: string }[];
  /** A hex colour. */
  accent?: string;
  css: string[];
  public?: string;
}

export interface Config extends Reading {
  title: string;
  docs: string[];
  checks: string[];
  /** The files that count as proof, not as evidence, when a check imports them. */
  proofs: string[];
  tests: (string | TestReports)[];
  sources: string[];
  extensions?: { remark?: string[]; asciidoctor?: string[] };
  standards: Record<string, Standard>;
  /** What a project that uses this one as a standard may set. */
  params?: Record<string, Parameter>;
  annotate: Annotation[];
  notApplicable: NotApplicable[];
  targets: Record<string, Target>;
  redact: string[];
  /** Keys whose values are shown, although they look like secrets. */
  reveal: string[];
  sandbox: SandboxConfig;
  approvers: string[];
  /** The path of a file in OpenSSH's allowed_signers format. */
  signers?: string;
  project?: string;
  signOffs: SignOffRule[];
  waivers: Waiver[];
  decisions: Decision[];
  site: SiteConfig;
}

/** The project's `checks`, and each target's. */
export const checkGlobs = ({ checks, targets }: Config): string[][] => [
  checks,
  ...Object.values(targets).map((target) => target.checks ?? []),
];

export const defaultConfig = (): Config => ({
  title: 'Requirements',
  spec: ['spec/**/*.{adoc,asciidoc,md,markdown}'],
  docs: ['docs/**/*.{adoc,asciidoc,md,markdown}'],
  checks: ['checks/**/*.check.ts'],
  proofs: ['checks/**'],
  tests: [],
  standards: {},
  annotate: [],
  notApplicable: [],
  targets: {},
  signOffs: [],
  sources: [],
  conventions: [],
  redact: [],
  reveal: [],
  sandbox: { backend: 'auto', readOnly: [], env: [], allow: [] },
  approvers: [],
  waivers: [],
  decisions: [],
  site: { css: [] },
});
