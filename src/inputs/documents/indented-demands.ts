import type { ConventionSetting } from '../../model/config.ts';
import { type Diagnostic, type Place, warning } from '../../model/diagnostic.ts';
import { isSections } from './conventions/names.ts';

/** After the sign of a comment, a keyword belongs to real code. */
const DEMAND = /^(?![ \t]*(?:\/[/*]|#)).*\b(?:MUST|SHALL)\b/m;

export const holdsDemand = (indented: string): boolean => DEMAND.test(indented);

/** Indenting is easily done by accident, or for a tool that does not take it for code. */
export const indentedDemand = (at: Place): Diagnostic =>
  warning(
    'indented-demand',
    'This text is indented, so it is shown as code and its MUST or SHALL is not read as a demand.',
    'Indent it less. If it is an example, put it in a fenced code block.',
    at,
  );

/** Only `sections` finds requirements by their keywords. Beside IDs, an indented block is an example like any other. */
export const withoutIdleIndents = (faults: Diagnostic[], conventions: ConventionSetting[]): Diagnostic[] =>
  conventions.some(isSections) ? faults : faults.filter(({ code }) => code !== 'indented-demand');
