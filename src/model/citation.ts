export interface VerifiedCitation {
  file: string;
  line: number;
  link: string;
  id: string;
  /** `unpinned`: the link carries no hash. `elsewhere`: it leads to another site, so it was not judged. */
  state: 'current' | 'outdated' | 'dead' | 'unpinned' | 'elsewhere';
  message: string;
}
