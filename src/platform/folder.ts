/** A folder to read from, with what an editor adds to it. */
export interface Folder {
  /** A real path. */
  root: string;
  /** An editor's texts by project path. They are read in place of the disk. */
  unsaved?: ReadonlyMap<string, string> | undefined;
  /** Keeps what was read, for a host that reads on every keystroke. It must be a new map once the disk has changed. */
  remembered?: Map<string, unknown> | undefined;
}

/** Does `read`, unless the folder remembers what it gave before. */
export function readOnce<Value>({ remembered }: Folder, key: string, read: () => Value): Value {
  if (!remembered) return read();
  if (!remembered.has(key)) remembered.set(key, read());
  return remembered.get(key) as Value;
}
