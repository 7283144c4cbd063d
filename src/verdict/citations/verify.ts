import type { VerifiedCitation } from '../../model/citation.ts';
import { type EarlierText, traceCitation } from '../../model/cited-text.ts';
import { groupPairs } from '../../model/group-by.ts';
import { didYouMean } from '../../model/nearest.ts';
import { CITED_HASH_LENGTH, permalink } from '../../model/permalink.ts';
import type { RemovedRequirement } from '../../model/report.ts';
import type { Requirement } from '../../model/requirement.ts';
import { siteLink } from '../../model/site-link.ts';
import { type Citation, findCitations } from './find.ts';
import { type CitedRequirement, type Judgement, judgementOf } from './judge.ts';

type Cited = Pick<Requirement, 'id' | 'hash' | 'was' | 'text' | 'permalinkFolder'> & { formerHash?: string };

interface Citable {
  requirements: Cited[];
  removed: RemovedRequirement[];
  siteUrl?: string;
  earlier?: EarlierText[];
}

/** `clause` counts from 1. */
export const citationUrl = ({ id, hash, permalinkFolder }: Cited, siteUrl?: string, clause?: number): string =>
  siteLink(siteUrl, permalink(id, hash, permalinkFolder, clause));

const address = (url: string) =>
  url
    .replace(/^https?:/, '')
    .replace(/\/$/, '')
    .toLowerCase();

/** Gives the entries that have any of the keys, so that no citation has to search them all. */
function finder<Entry>(entries: Entry[], keysOf: (entry: Entry) => string[]) {
  const groups = groupPairs(entries.flatMap((entry) => keysOf(entry).map((key) => [key, entry] as const)));
  return (...keys: string[]) => [...new Set(keys.flatMap((key) => groups.get(key) ?? []))];
}

/** No ID starts with a question mark. */
const hashKey = (hash: string) => `?${hash.slice(0, CITED_HASH_LENGTH).toLowerCase()}`;

/** Returns a function that judges each citation in a text against the specs as they are now. */
export function citationVerifier({ requirements, removed, siteUrl, earlier = [] }: Citable) {
  const texts = requirements.map((one): CitedRequirement => {
    const { id, was, text, hash, formerHash } = one;
    return {
      id,
      was,
      text,
      hashes: formerHash ? [hash, formerHash] : [hash],
      link: (clause) => citationUrl(one, siteUrl, clause),
    };
  });
  const present = finder(texts, ({ id, was, hashes }) => [id, ...was, ...hashes.map(hashKey)]);
  const gone = finder(removed, ({ id, was }) => [id, ...was]);
  const former = finder(earlier, ({ id }) => [id]);

  const isOwnSite = ({ site }: Citation) => siteUrl !== undefined && address(site) === address(siteUrl);
  const isKnown = ({ id }: Citation) => present(id).length > 0 || gone(id).length > 0;
  // Other sites have an `r/` folder too, and so may a repository.
  const isCitation = (citation: Citation) =>
    citation.hash !== undefined ||
    isOwnSite(citation) ||
    isKnown(citation) ||
    (/^[./]*$/.test(citation.site) && citation.link.endsWith('/'));

  function judge(citation: Citation): Judgement {
    const { id, hash = '', site, link } = citation;
    const trace = traceCitation(citation, present(id, hashKey(hash)), former(id));
    const removal = gone(id).find((one) => one.id === id) ?? gone(id)[0];
    const judgement = judgementOf(citation, trace, removal);
    if (isKnown(citation) || trace.found || trace.words) return judgement;
    if (siteUrl && site.includes('//') && !isOwnSite(citation)) {
      return { state: 'elsewhere', message: `${link} is not under ${siteUrl}.` };
    }
    if (trace.candidates.length > 0) return judgement;
    const ids = texts.flatMap((one) => [one.id, ...one.was]);
    return { ...judgement, message: `${judgement.message} ${didYouMean(id, ids, '')}`.trim() };
  }

  return (file: string, text: string): VerifiedCitation[] =>
    findCitations(text)
      .filter(isCitation)
      .map((citation) => ({ file, line: citation.line, link: citation.link, id: citation.id, ...judge(citation) }));
}
