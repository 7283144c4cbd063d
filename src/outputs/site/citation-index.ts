import { type EarlierText, type EarlierWords, isRewording, type PresentText } from '../../model/cited-text.ts';
import { readable } from '../../model/readable.ts';
import { shortHash } from './addresses.ts';
import { formerIdsOf, type Site } from './site.ts';

export interface PlacedText extends PresentText {
  url: string;
  file: string;
}

/** What a page needs to tell where a citation's text is now, or what it said. */
export interface CitationIndex {
  present: PlacedText[];
  /** `isUnlike`: the text that now has this ID is too different to be a rewording. */
  earlier: (EarlierText & { isUnlike?: true })[];
}

export async function citationIndexOf(site: Site): Promise<CitationIndex> {
  const present = [...site.requirements.values()].map((requirement) => {
    const { id, hash, formerHash, url, file } = requirement;
    const hashes = (formerHash ? [hash, formerHash] : [hash]).map(shortHash);
    return { id, was: formerIdsOf(site, requirement), hashes, url, file };
  });
  const earlier = ((await site.earlierTexts?.()) ?? []).map((record) => {
    const now = site.requirements.get(record.id) ?? site.renamed.get(record.id)?.[0];
    const isUnlike = now && record.words && !isRewording(record.words.text, readable(now.text));
    return isUnlike ? { ...record, isUnlike } : record;
  });
  return { present, earlier };
}

/** The last words that the history has under an ID. */
export const lastWordsOf = async (site: Site, id: string): Promise<EarlierWords | undefined> =>
  (await site.earlierTexts?.())?.find((record) => record.id === id && record.words)?.words;
