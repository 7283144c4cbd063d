/** The part of a check's context that the helpers record through. */
export interface HelperContext {
  expect(value: unknown, label?: string): { toBe(expected: unknown): unknown };
  missing(what: string): void;
  present(found: number, of: number): void;
  commit: string | null;
}
