export interface TrackedFile {
  /** The same as `path`. */
  id: string;
  path: string;
  /** In bytes. */
  size: number;
  /** As git records it. */
  executable: boolean;
  /** By git's own test: it has a NUL among its first 8,000 bytes. */
  binary: boolean;
}
