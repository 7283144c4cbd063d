import type { FromSchema, JSONSchema } from 'json-schema-to-ts';
import type { Compose } from './configuration/compose/types.ts';
import type { Kubernetes } from './configuration/kubernetes/types.ts';
import type { Workflows } from './configuration/workflows/types.ts';
import type { EmptyOptions } from './empty/empty-evidence.ts';
import type { CsvOptions } from './formats/csv/types.ts';
import type { Dockerfile } from './formats/dockerfile/types.ts';
import type { HclBody } from './formats/hcl/types.ts';
import type { TestCase } from './test-case.ts';
import type { TrackedFile } from './tracked/types.ts';

export interface ReadOptions {
  /** A JSON Schema, or the project path of one. Fitting it is an assertion. */
  schema?: string | object;
  /** Keys whose values must appear in no output, besides those named in config. */
  redact?: string[];
}

export interface MalformedOptions {
  /** Records a file that does not parse as missing evidence, and not as an error that ends the check. */
  malformed?: 'missing';
}

interface UnresolvedOptions {
  /** Gives a value that the file does not settle as `{ unresolved: SOURCE_TEXT }`, for the check to judge. */
  unresolved?: 'keep';
}

export interface YamlOptions extends ReadOptions, UnresolvedOptions {
  /** How to read values such as `yes` and `0640`, unless the file has a `%YAML` line. */
  version?: '1.1' | '1.2';
}

type SettingsOptions = ReadOptions & UnresolvedOptions & EmptyOptions;
type ListingOptions = Pick<ReadOptions, 'redact'> & UnresolvedOptions & EmptyOptions & MalformedOptions;

export interface XmlElement {
  /** As written, with its prefix. */
  name: string;
  attributes: Record<string, string>;
  /** Its own text, trimmed, without that of its children. */
  text: string;
  children: XmlElement[];
}

export interface ScanResult {
  tool: string;
  rule: string;
  /** `fail` is a finding. With `open` and `review` the tool could not decide. Any kind but `fail` has the level `none`. */
  kind: 'fail' | 'open' | 'review' | 'pass' | 'notApplicable' | 'informational';
  level: 'error' | 'warning' | 'note' | 'none';
  message: string;
  /** Relative to the project, unless it lies outside. */
  file: string | undefined;
  line: number | undefined;
  suppressed: boolean;
  /** Set if the tool compared this scan with an earlier one. */
  baselineState: 'new' | 'unchanged' | 'updated' | undefined;
}

export interface Scan {
  tools: { name: string; version: string | undefined }[];
  results: ScanResult[];
}

export interface Tally {
  found: number;
  hit: number;
}

export interface Coverage {
  lines: Tally;
  branches: Tally;
  files: { file: string; lines: Tally; branches: Tally }[];
}

export interface SbomPackage {
  name: string;
  version: string | undefined;
  purl: string | undefined;
  /** IDs, names and expressions, as written. */
  licences: string[];
}

export interface Sbom {
  packages: SbomPackage[];
}

/** Evidence is whatever the file holds, so without a type or a schema any field may be asked for. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Untyped = any;

type InlineSchema = Exclude<JSONSchema, boolean>;

interface DataReader<Options = ReadOptions> {
  <const Schema extends InlineSchema = never>(
    path: string,
    options: Options & { schema: Schema },
  ): Promise<unknown extends FromSchema<Schema> ? Untyped : FromSchema<Schema>>;
  <Data = Untyped>(path: string, options?: Options): Promise<Data>;
}

/**
 * Reads files relative to the project root, or to the top of an archive, and leaves a receipt for each.
 * A path with `*` must match exactly one file. An absent file is recorded as missing, and stops the check.
 */
export interface Evidence {
  text(path: string, options?: ReadOptions & EmptyOptions): Promise<string>;
  /** Comments and trailing commas are allowed. */
  json: DataReader;
  yaml: DataReader<YamlOptions>;
  /** Every document of a YAML file. A schema applies to each. */
  yamlDocuments<Data = Untyped>(path: string, options?: YamlOptions & EmptyOptions): Promise<Data[]>;
  /** Dates come as ISO strings. */
  toml: DataReader;
  /** Rows by the names in the header. Values stay text. To read a column that the header lacks is an error. */
  csv<Row = Record<string, string>>(path: string, options?: CsvOptions): Promise<Row[]>;
  /** The JSON value on each line. A schema applies to each. */
  jsonLines<Data = Untyped>(path: string, options?: ReadOptions & EmptyOptions): Promise<Data[]>;
  /** Keys by section. `true` and `false` are booleans, and other values stay text. */
  ini: DataReader<SettingsOptions>;
  /** A file named `.env*` can be read only if git tracks it. */
  dotenv<Data = Record<string, string>>(path: string, options?: SettingsOptions): Promise<Data>;
  /** A Java properties file. A key keeps its dots. */
  properties<Data = Record<string, string>>(path: string, options?: SettingsOptions): Promise<Data>;
  /** A Terraform or other HCL file. Only literals are resolved. */
  hcl(path: string, options?: SettingsOptions): Promise<HclBody>;
  /** Variables have the values that `ARG` defaults and `ENV` give them. */
  dockerfile(path: string, options?: ReadOptions & UnresolvedOptions & MalformedOptions): Promise<Dockerfile>;
  /** The files that git tracks, sorted. Here a wildcard matches a leading dot too. */
  tracked(patterns?: string | string[], options?: EmptyOptions): Promise<TrackedFile[]>;
  /** The same readers over a text, such as a program's output, as the file `name`. */
  of(name: string, text: string): Evidence;
  /** The root element. */
  xml(path: string, options?: ReadOptions): Promise<XmlElement>;
  /** A SARIF 2.1 log. One with no run, or whose tool did not finish, is missing evidence. */
  sarif(path: string, options?: ReadOptions): Promise<Scan>;
  /** An lcov, Cobertura or JaCoCo report. One with no lines is missing evidence. */
  coverage(path: string, options?: ReadOptions): Promise<Coverage>;
  /** CycloneDX or SPDX 2, in JSON. One with no packages is missing evidence. */
  sbom(path: string, options?: ReadOptions): Promise<Sbom>;
  /** The objects of Kubernetes manifests, with their pods and containers. A template or a patch is missing evidence. */
  kubernetes(patterns: string | string[], options?: ListingOptions): Promise<Kubernetes>;
  /** The services of Compose files. One that extends or overrides another is missing evidence. */
  compose(patterns: string | string[], options?: ListingOptions): Promise<Compose>;
  /** GitHub workflows, by default those in `.github/workflows`. */
  workflows(patterns?: string | string[], options?: ListingOptions): Promise<Workflows>;
  bytes(path: string): Promise<Uint8Array>;
  /** In lower-case hex. */
  sha256(path: string): Promise<string>;
  exists(path: string): Promise<boolean>;
  /** Sorted paths of files. A leading `!` excludes; a wildcard matches no leading dot, except of folders such as `.github`. */
  glob(pattern: string | string[], options?: EmptyOptions): Promise<string[]>;
  /** The same readers, over the members of an archive. */
  zip(path: string): Promise<Evidence>;
  /** The cases of all the JUnit reports that match. */
  junit(
    pattern: string | string[],
    options?: Pick<ReadOptions, 'redact'> & EmptyOptions,
  ): Promise<{ cases: TestCase[] }>;
}
