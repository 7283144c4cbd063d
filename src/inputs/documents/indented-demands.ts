import type { ConventionSetting } from '../../model/config.ts';
import { type Diagnostic, type Place, warning } from '../../model/diagnostic.ts';
import { isSections } from './conventions/names.ts';
import { elementsOf, textOf } from './html/tree.ts';
import type { Parsed } from './marker.ts';
import { isMarkdown } from './source.ts';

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

/** The lines of AsciiDoc that an indent has made literal. A list's lines may be indented too, and stay prose. */
function literalDemands({ tree, lines }: Parsed): Diagnostic[] {
  const indented = lines.filter(({ text }) => /^\s/.test(text) && holdsDemand(text));
  if (indented.length === 0) return [];
  const code = elementsOf(tree).flatMap(({ node }) => (node.tagName === 'pre' ? textOf(node).split('\n') : []));
  const literal = new Set(code.map((line) => line.trim()));
  return indented.filter(({ text }) => literal.has(text.trim())).map(indentedDemand);
}

/**
 * Only `sections` finds requirements by their keywords. Beside IDs, an indented block is an example like any other.
 * Markdown's parser reports every such block, and AsciiDoc's none.
 */
export function markerFaultsOf(file: string, parsed: Parsed, conventions: ConventionSetting[]): Diagnostic[] {
  if (!conventions.some(isSections)) return parsed.markerFaults.filter(({ code }) => code !== 'indented-demand');
  return isMarkdown(file) ? parsed.markerFaults : [...parsed.markerFaults, ...literalDemands(parsed)];
}
