/** The part of a check's context that the helpers record through. */
export interface HelperContext {
  expect(value: unknown, label?: string): { toBe(expected: unknown): unknown };
  /** After `stale`, an assertion that holds counts for nothing. */
  missing(what: string, how?: { stale?: true }): void;
  present(found: number, of: number): void;
  commit: string | null;
}
