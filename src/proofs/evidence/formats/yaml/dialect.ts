import type { Version } from './scalars.ts';

export const TEMPLATE = 'it is a template; render it first';

/** How one tool reads YAML. */
export interface Dialect {
  /** Tells it from the other dialects. */
  name: string;
  /** Without one, a value that YAML 1.1 and 1.2 read differently is unresolved. */
  version?: Version | undefined;
  /** Set when the tool does not heed a `%YAML` line. */
  isFixed?: true;
  /** Says why a text is unresolved, such as for a variable in it. */
  whyUnknown?(text: string): string | undefined;
  unescape?(text: string): string;
}
