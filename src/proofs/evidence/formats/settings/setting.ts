import { Unresolved } from '../../unresolved/unresolved.ts';
import { TEMPLATE_MARK } from '../template.ts';
import type { WithLines } from '../lines.ts';
import { readerOf } from '../placed-reader.ts';

/** The text, or an unresolved value if it holds a variable or is part of a template. */
export function settingOf(text: string, line: number, variable: RegExp): string | Unresolved {
  const isOpen = variable.test(text) || TEMPLATE_MARK.test(text);
  return isOpen ? new Unresolved(text, { why: 'it holds a variable', line }) : text;
}

/** For a key that is set again, where the file does not say which value counts. */
export function disputed(earlier: unknown, later: unknown, line: number): unknown {
  if (earlier === later || later instanceof Unresolved) return later;
  return new Unresolved(String(later), { why: 'it is set more than once', line });
}

export const settingsReader = (parse: (text: string) => WithLines<object>) =>
  readerOf({ parse, lacking: (values) => (Object.keys(values).length === 0 ? 'settings' : undefined) });
