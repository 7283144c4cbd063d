import { formatPlace } from '../model/diagnostic.ts';
import { conventionsSuggestedBy, SIGNS, splitConvention } from './conventions/names.ts';
import type { DraftRequirement } from './draft.ts';
import { readSource } from './source.ts';

/** These two also match documents that are no specs, so what they find counts for less. */
const LOOSE = ['heading', 'table'];

/** What the built-in syntaxes, or one convention, mark in the files. */
export async function markersIn(root: string, files: string[], convention?: string): Promise<DraftRequirement[]> {
  const { parseDocument } = await import('./parse-document.ts');
  const found = new Map<string, DraftRequirement>();
  for (const file of files) {
    const { requirements } = await parseDocument(root, file, convention ? [convention] : []);
    for (const one of requirements) {
      if (!convention || one.marker !== undefined) found.set(`${formatPlace(one)} ${one.id}`, one);
    }
  }
  return [...found.values()];
}

/** The conventions that find requirements in the files, the likeliest first. */
export async function tryConventions(
  root: string,
  files: string[],
): Promise<{ convention: string; requirements: DraftRequirement[] }[]> {
  const suggested = new Map<string, string[]>();
  for (const file of files) {
    for (const convention of conventionsSuggestedBy(readSource(root, file).text ?? '')) {
      if (!suggested.get(convention)?.push(file)) suggested.set(convention, [file]);
    }
  }
  const trials = [];
  for (const [convention, candidates] of suggested) {
    const requirements = await markersIn(root, candidates, convention);
    const { name } = splitConvention(convention);
    const weight = requirements.length * (LOOSE.includes(name) ? 0.1 : 1);
    if (weight > 0) trials.push({ convention, requirements, weight, rank: Object.keys(SIGNS).indexOf(name) });
  }
  return trials.sort((one, other) => other.weight - one.weight || one.rank - other.rank);
}
