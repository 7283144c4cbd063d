import { groupBy } from './group-by.ts';

/** What reports say of a requirement from its spec. */
export interface ListedRequirement {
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
  /** The body, with signs for the marks that change its meaning. Its line ends count; `readable` gives it for display. */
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
  /** Its strongest keyword, where that is not a must. */
  level?: 'should' | 'may';
  /** The standard that it belongs to, whose name opens its ID. */
  standard?: string;
  /** The attributes to which `annotate` gave a value. */
  annotated?: ('gap' | 'owner' | 'action' | 'tags' | 'refines')[];
  /** Its folder under `r/`, where another ID differs from it only in case. */
  permalinkFolder?: string;
  /** Its clauses are proven one by one: a check that names none of them proves none. */
  byClause?: true;
  /** The parameters in its text that have no value. It cannot pass while there are any. */
  blanks?: string[];
}

/** The prose of one section that lies in no requirement and no subsection. */
export interface Passage {
  /** The document's file, then the titles of the headings that lead to it. */
  path: string[];
  /** Normalised as a requirement's text is. */
  text: string;
}

export interface Requirement extends ListedRequirement {
  /** Its reading by the rule of lock version 1, where that differs. `clauses` has an item for each present clause. */
  flat?: { hash: string; text: string; clauses: string[] };
  /** The addresses of its links and images, as written. */
  links?: string[];
  /** Its section and each one around it. Requirements share these objects. */
  context?: Passage[];
  /** What `clauses` would be with `clauses: { split: keyword }`, where that is not set and would differ. */
  finerClauses?: string[];
  /** The hashes that it has without the list, table or code after its colon, which earlier releases left out. */
  shorterHashes?: string[];
}

export function listed(requirement: Requirement): ListedRequirement {
  const { flat, links, context, finerClauses, shorterHashes, ...rest } = requirement;
  return rest;
}

/** A mention of a requirement in source code. It never earns a status. */
export interface CodeTag {
  requirement: string;
  role: 'implements' | 'verifies';
  file: string;
  line: number;
}

export const groupByRequirement = <T extends { requirement: string }>(items: T[]): Map<string, T[]> =>
  groupBy(items, ({ requirement }) => requirement);
