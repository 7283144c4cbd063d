import type { Draft, DraftRequirement } from '../../inputs/documents/draft.ts';
import { createDocumentMemory, loadDocuments } from '../../inputs/documents/load-documents.ts';
import { type Config, defaultConfig, type Reading } from '../../model/config.ts';
import { formatPlace } from '../../model/diagnostic.ts';
import { escapePath } from 'tinyglobby';
import { BUILT_IN, type Sign, signsIn, weightOf } from './signs.ts';
import { type Sources, withIncluders } from './sources.ts';

/** How documents are read, apart from which and by what convention. */
export type Settings = Pick<Reading, 'clauses' | 'asciidoc'>;

/** From this much text, a convention that is far behind the likeliest is not worth parsing for. */
const COSTLY_CHARACTERS = 100_000;
const FAR_BEHIND = 10;

export interface Trial extends Sign {
  /** Absent where it was not worth parsing for. */
  found?: DraftRequirement[];
}

/** A config that reads one spec and nothing else. */
export const onlyReading = (reading: Reading): Config => ({ ...defaultConfig(), docs: [], ...reading });

export const conventionList = (convention: string): string[] => (convention === BUILT_IN ? [] : [convention]);

/** Reads whole books as a run does, so that the run that follows finds them in the cache. */
async function readAsRun(root: string, { convention, files }: Sign, sources: Sources, settings: Settings) {
  const spec = withIncluders(files, sources).map(escapePath);
  const memory = createDocumentMemory();
  await loadDocuments({ root }, onlyReading({ ...settings, spec, conventions: conventionList(convention) }), memory);
  return [...memory.values()].map(({ draft }) => draft);
}

/** Leaves the cache, which holds one reading of a file, to the likeliest. */
async function readAside(root: string, { convention, files }: Sign, { asciidoc }: Settings): Promise<Draft[]> {
  const { parseDocument } = await import('../../inputs/documents/parse-document.ts');
  const reading = { conventions: conventionList(convention), attributes: asciidoc?.attributes };
  const drafts = [];
  for (const file of files) drafts.push(await parseDocument({ root }, file, reading));
  return drafts;
}

/** What each convention that shows a sign marks in the sources, repeated IDs too. */
export async function tryConventions(root: string, sources: Sources, settings: Settings): Promise<Trial[]> {
  const trials: Trial[] = [];
  let best = 0;
  for (const [rank, sign] of signsIn(sources).entries()) {
    const { convention, files, count } = sign;
    const characters = files.reduce((sum, file) => sum + (sources.get(file)?.length ?? 0), 0);
    if (characters > COSTLY_CHARACTERS && weightOf(convention, count) * FAR_BEHIND < best) {
      trials.push(sign);
      continue;
    }
    const drafts = await (rank === 0 ? readAsRun(root, sign, sources, settings) : readAside(root, sign, settings));
    const marked = drafts
      .flatMap(({ requirements }) => requirements)
      .filter(({ marker }) => convention === BUILT_IN || marker !== undefined);
    const found = [...new Map(marked.map((one) => [`${formatPlace(one)} ${one.id}`, one])).values()];
    if (found.length > 0) trials.push({ ...sign, found });
    best = Math.max(best, weightOf(convention, found.length));
  }
  return trials;
}
