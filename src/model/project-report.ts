// A target may be another project, whose statuses come from its report.

/** What is known of a target's report. All but `file` and `url` is the other project's word. */
export interface ReportFacts {
  file: string;
  /** The other project's site. */
  url?: string;
  project?: string;
  commit?: string;
  startedAt?: string;
  /** Why no status is taken from it, and what to do. */
  unusable?: string;
  /** The failures of these requirements, by whether that project's lock records them. */
  failures?: { new: number; known: number; unknown: number };
  /** How its checks and `params` differ from the standard's present ones. */
  differs?: string[];
}

/** What another project's report says of one requirement, beyond its outcome. */
export interface Reported {
  /** The requirement on that project's site. */
  url?: string;
  /** Why it fails there. */
  reasons?: string[];
  /** The state of each clause, for a requirement that does not pass. */
  clauses?: ('proven' | 'failing' | 'unproven')[];
  /** It passes on sign-offs alone. */
  signed?: true;
  /** The waivers that hold there. They lift nothing here. */
  waivers?: { by: string; reason: string; expires: string }[];
  /** Why a pass there may not be one by today's standard. */
  caveats?: string[];
  owner?: string;
  action?: string;
  /** How many failures the check's `failures` leaves out. */
  moreFailures?: number;
}
