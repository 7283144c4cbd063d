export interface Requirement {
  id: string;
  /** Plain text; empty when the spec gives none. */
  title: string;
  /** Where the marker is, which may be an included file. */
  file: string;
  line: number;
  /** SHA-256 of `text`, in hex. */
  hash: string;
  /** Relative to the site's root: `spec/a/#checks.sandbox`. */
  url: string;
  /** The file of the page that shows it. */
  document: string;
  /** The body as normalised plain text. */
  text: string;
  /** The normative sentences, normalised as `text` is. */
  clauses: string[];
  /** The marker as written, where a convention derives the ID from it. */
  marker?: string;
  gap?: string;
  owner?: string;
  action?: string;
  tags: string[];
  was: string[];
  refines: string[];
  /** The requirements that its body links to. */
  references: string[];
}

/** A mention of a requirement in source code. It never earns a status. */
export interface CodeTag {
  requirement: string;
  role: 'implements' | 'verifies';
  file: string;
  line: number;
}

export function groupByRequirement<T extends { requirement: string }>(items: T[]): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) groups.set(item.requirement, [...(groups.get(item.requirement) ?? []), item]);
  return groups;
}
