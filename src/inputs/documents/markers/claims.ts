import { groupPairs } from '../../../model/group-by.ts';
import { fold, type Lookalike } from '../marker.ts';

/** Pairs requirements with the lines that marked them. This locates the one, and shows which others were lost. */
export class Claims {
  readonly #open: Set<Lookalike>;
  readonly #byKey: Map<string | number, Lookalike[]>;

  constructor(lookalikes: Lookalike[]) {
    this.#open = new Set(lookalikes);
    this.#byKey = groupPairs(lookalikes.flatMap((one) => [fold(one.key), one.at.line].map((key) => [key, one])));
  }

  /** By line where the parser knows it, else by key. */
  claim(key: string, line?: number): Lookalike | undefined {
    const open = (this.#byKey.get(line ?? fold(key)) ?? []).filter((one) => this.#open.has(one));
    const found =
      open.find((one) => one.key === key && !one.doubtful) ??
      open.find((one) => one.key === key) ??
      open[0] ??
      (line ? undefined : this.#withAttribute(key));
    if (found) this.#open.delete(found);
    return found;
  }

  /** In AsciiDoc, `{prefix}.name` may have become anything that ends in `.name`. */
  #withAttribute(key: string): Lookalike | undefined {
    for (const one of this.#open) {
      if (!one.key.includes('{')) continue;
      const parts = one.key.split(/\{[^}]*\}/).map(fold);
      if (fold(key).startsWith(parts[0] ?? '') && fold(key).endsWith(parts.at(-1) ?? '')) return one;
    }
    return undefined;
  }

  unclaimed(): Lookalike[] {
    return [...this.#open];
  }
}
