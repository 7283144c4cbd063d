import type { VerifiedCitation } from '../../model/citation.ts';
import { type EarlierWords, isRewording, type PresentText, type Trace } from '../../model/cited-text.ts';
import { CITED_HASH_LENGTH } from '../../model/permalink.ts';
import { readable } from '../../model/readable.ts';
import type { RemovedRequirement } from '../../model/report.ts';
import type { Citation } from './find.ts';

export interface CitedRequirement extends PresentText {
  text: string;
  /** Its citation as it would be made today, or that of one of its clauses. */
  link(clause?: number): string;
}

export type Judgement = Pick<VerifiedCitation, 'state' | 'message' | 'now'>;

const quotation = (words: EarlierWords | undefined) =>
  words ? ` The cited text was${words.title && ` "${words.title}"`}: "${words.text}"` : '';

function asCurrent({ id, clause }: Citation, found: CitedRequirement, named: CitedRequirement | undefined): Judgement {
  if (found.id === id) return { state: 'current', message: `${id} reads as it did when it was cited.` };
  const reuse = named && named !== found ? ` The ID ${id} now names another requirement.` : '';
  const message = `The text that was cited as ${id} is unchanged, and is now ${found.id}.${reuse} Its new link is ${found.link(clause)}`;
  return { state: 'current', now: found.id, message };
}

function asChanged({ id, clause }: Citation, named: CitedRequirement, words: EarlierWords | undefined): string {
  const name = named.id === id ? id : `${id}, now ${named.id},`;
  if (words && !isRewording(words.text, readable(named.text))) {
    return `${name} has changed since it was cited, so much that it may be another requirement.${quotation(words)} Find the one you meant, and cite that.`;
  }
  // In a new text, the same number may be another clause.
  const next = clause
    ? `Clause ${clause} may have another number now, so cite it anew from`
    : 'If it is still what you mean, cite';
  return `${name} has changed since it was cited.${quotation(words)} Read the new text. ${next} ${named.link()}`;
}

function asGone(id: string, removal: RemovedRequirement | undefined): string {
  if (!removal) return `No requirement has the ID ${id}.`;
  return `${id} was removed${removal.date ? ` on ${removal.date}` : ''}${removal.reason ? `: ${removal.reason}` : '.'}`;
}

/** What to tell of a citation, once it has been traced. */
export function judgementOf(
  citation: Citation,
  { named, found, candidates, words }: Trace<CitedRequirement>,
  removal: RemovedRequirement | undefined,
): Judgement {
  const { id, hash, clause } = citation;
  if (found) return asCurrent(citation, found, named);
  const [candidate] = candidates;
  if (candidate) {
    const ids = candidates.slice(0, 5).map((one) => one.id);
    const message =
      `${named ? `${id} now has a different text.` : `No requirement has the ID ${id} now.`} The cited text is now under ${ids.join(' and ')}, ` +
      `but the history does not show that it moved there. If ${candidate.id} is the one you meant, cite ${candidate.link(clause)}`;
    return { state: named ? 'outdated' : 'dead', message };
  }
  if (!named) return { state: 'dead', message: asGone(id, removal) + quotation(words) };
  if (hash === undefined) {
    return {
      state: 'unpinned',
      message: `This link to ${id} has no hash, so it cannot show a change. Cite ${named.link()}`,
    };
  }
  if (hash.length < CITED_HASH_LENGTH) {
    return {
      state: 'outdated',
      message: `The hash in this link to ${id} is cut short. Read it again, then cite ${named.link()}`,
    };
  }
  return { state: 'outdated', message: asChanged(citation, named, words) };
}
