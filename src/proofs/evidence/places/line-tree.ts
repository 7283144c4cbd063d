/** The lines of a value and of all that it holds, for a format to fill as it parses. */
export class LineTree {
  line: number;
  private children: Map<string, LineTree> | undefined;

  constructor(line: number) {
    this.line = line;
  }

  /** The child under a key. It keeps the line on which it was first named. */
  child(key: string | number, line: number): LineTree {
    this.children ??= new Map();
    let child = this.children.get(String(key));
    if (!child) this.children.set(String(key), (child = new LineTree(line)));
    return child;
  }

  get size(): number {
    return this.children?.size ?? 0;
  }

  lineOf(keys: readonly string[], depth = 0): number {
    const key = keys[depth];
    const child = key === undefined ? undefined : this.children?.get(key);
    return child ? child.lineOf(keys, depth + 1) : this.line;
  }
}
