import type { VerifiedCitation } from '../../model/citation.ts';
import { CITED_HASH_LENGTH, permalink } from '../../model/permalink.ts';
import type { RemovedRequirement } from '../../model/report.ts';
import type { Requirement } from '../../model/requirement.ts';
import { siteLink } from '../../model/site-link.ts';
import { didYouMean } from '../../model/nearest.ts';
import { type Citation, findCitations } from './find.ts';

type Cited = Pick<Requirement, 'id' | 'hash' | 'was' | 'permalinkFolder'> & { formerHash?: string };

export interface Citable {
  requirements: Cited[];
  removed: RemovedRequirement[];
  siteUrl?: string;
}

export const citationUrl = ({ id, hash, permalinkFolder }: Cited, siteUrl?: string): string =>
  siteLink(siteUrl, permalink(id, hash, permalinkFolder));

const byAnyId = <T extends { id: string; was: string[] }>(entries: T[]) =>
  new Map([
    ...entries.flatMap((entry) => entry.was.map((id) => [id, entry] as const)),
    ...entries.map((entry) => [entry.id, entry] as const),
  ]);

const address = (url: string) =>
  url
    .replace(/^https?:/, '')
    .replace(/\/$/, '')
    .toLowerCase();

/** Returns a function that judges each citation in a text against the specs as they are now. */
export function citationVerifier({ requirements, removed, siteUrl }: Citable) {
  const present = byAnyId(requirements);
  const renamed = requirements.filter(({ was }) => was.length > 0);
  const gone = byAnyId(removed);

  const isAbsolute = ({ site }: Citation) => site.includes('//');
  const isOwnSite = ({ site }: Citation) => siteUrl !== undefined && address(site) === address(siteUrl);
  // Other sites have an `r/` folder too, and so may a repository.
  const isCitation = (citation: Citation) =>
    citation.hash !== undefined ||
    isOwnSite(citation) ||
    present.has(citation.id) ||
    gone.has(citation.id) ||
    (/^[./]*$/.test(citation.site) && citation.link.endsWith('/'));

  function judge(citation: Citation): Pick<VerifiedCitation, 'state' | 'message'> {
    const { id, hash } = citation;
    const hasHash = (one: Cited) =>
      !!hash && [one.hash, one.formerHash].some((known) => known?.startsWith(hash.toLowerCase()));
    // Where an ID was given to another requirement, the hash tells which one is meant.
    const holder = present.get(id);
    const requirement =
      (holder && !hasHash(holder) && renamed.find((one) => one.was.includes(id) && hasHash(one))) || holder;
    if (!requirement) {
      const removal = gone.get(id);
      if (removal) {
        const details = `${removal.date ? ` on ${removal.date}` : ''}${removal.reason ? `: ${removal.reason}` : '.'}`;
        return { state: 'dead', message: `${id} was removed${details}` };
      }
      if (siteUrl && isAbsolute(citation) && !isOwnSite(citation)) {
        return { state: 'elsewhere', message: `${citation.link} is not under ${siteUrl}.` };
      }
      return {
        state: 'dead',
        message: `No requirement has the ID ${id}. ${didYouMean(id, present.keys(), '')}`.trim(),
      };
    }
    const name = requirement.id === id ? id : `${id}, now ${requirement.id},`;
    const fresh = citationUrl(requirement, siteUrl);
    if (hash === undefined) {
      return { state: 'unpinned', message: `${name} exists, but this link cannot show a change. Cite ${fresh}` };
    }
    if (hash.length >= CITED_HASH_LENGTH && hasHash(requirement)) {
      return { state: 'current', message: `${name} reads as it did when it was cited.` };
    }
    const cause =
      hash.length < CITED_HASH_LENGTH ? 'is cited with a hash that is cut short' : 'changed since it was cited';
    return { state: 'outdated', message: `${name} ${cause}. Read it again, then cite ${fresh}` };
  }

  return (file: string, text: string): VerifiedCitation[] =>
    findCitations(text)
      .filter(isCitation)
      .map((citation) => ({ file, line: citation.line, link: citation.link, id: citation.id, ...judge(citation) }));
}
