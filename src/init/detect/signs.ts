import { conventionsSuggestedBy, SIGNS } from '../../inputs/documents/conventions/names.ts';
import { isMarkdown } from '../../inputs/documents/source.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Sources } from './sources.ts';

/** Stands for Upheld's own markers among the conventions. */
export const BUILT_IN = '';
export const DEMAND = /\b(?:must|shall|should|required|verify|ensure)\b/i;

const BUILT_IN_SIGN = /(?<![\w`])r\[|:::requirement|\[.*\brequirement\b/g;
const ANCHOR = /\[[#[]([A-Za-z]+[:_-])[^\]\n]*\]\]?(?=([^\n]*(?:\n[^\n]+){0,4}))/g;
/** The anchor of a section, figure or table, whatever the text after it says. */
const OF_A_BLOCK = /^\s*\n(?:=+ |\.\S|image:|\[)/;
const ID_CELL = /^[^|\n]{0,8}\|\s*\*\*?(?=[^\s*]*[\d._:/-])[\p{L}\d][^\s*]*\*/gmu;
const LEAST_ANCHORS = 3;

/** These two also match documents that are no specs, so what they find counts for less. */
export const isLoose = (convention: string): boolean => /^(?:heading|table)/.test(convention);
export const weightOf = (convention: string, count: number): number => count * (isLoose(convention) ? 0.1 : 1);

/** What a convention seems to mark, from the look of the text alone. */
export interface Sign {
  convention: string;
  files: string[];
  count: number;
}

function countIn(text: string, convention: string): number {
  if (convention.startsWith('anchor:')) return text.split(new RegExp(`\\[[#[]${convention.slice(7)}`)).length - 1;
  const sign = SIGNS[convention as keyof typeof SIGNS];
  return text.match(convention === 'table' ? ID_CELL : new RegExp(sign, `${sign.flags}g`))?.length ?? 0;
}

/** Any prefix will do, if most of its anchors stand before a demand. */
function anchorPrefixes(sources: Sources): string[] {
  const anchors = [...sources].flatMap(([file, text]) => (isMarkdown(file) ? [] : [...text.matchAll(ANCHOR)]));
  return [...groupBy(anchors, ([, prefix]) => prefix)].flatMap(([prefix, all]) => {
    const demands = all.filter(([, , after = '']) => DEMAND.test(after) && !OF_A_BLOCK.test(after));
    return demands.length >= Math.max(LEAST_ANCHORS, all.length / 2) ? `anchor:${prefix}` : [];
  });
}

/** The likeliest first. */
export function signsIn(sources: Sources): Sign[] {
  const signs = new Map<string, Sign>();
  const anchors = anchorPrefixes(sources);
  for (const [file, text] of sources) {
    for (const convention of new Set([BUILT_IN, ...conventionsSuggestedBy(text), ...anchors])) {
      const count = convention === BUILT_IN ? (text.match(BUILT_IN_SIGN)?.length ?? 0) : countIn(text, convention);
      if (count === 0) continue;
      const sign = signs.get(convention) ?? { convention, files: [], count: 0 };
      sign.files.push(file);
      signs.set(convention, { ...sign, count: sign.count + count });
    }
  }
  const weight = ({ convention, count }: Sign) => weightOf(convention, count);
  return [...signs.values()].sort((one, other) => weight(other) - weight(one));
}
