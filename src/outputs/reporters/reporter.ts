export interface ReporterOptions {
  /** The root's path inside its git repository, ending in a slash; empty at the top. */
  repositoryPrefix: string;
  siteUrl?: string;
}
