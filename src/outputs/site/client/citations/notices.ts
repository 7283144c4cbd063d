import { earlierWords } from '../../markup/earlier-words.ts';
import { markup, type Value } from '../../markup/markup.ts';
import { inSite } from '../load.ts';
import type { Followed } from './follow.ts';

/** How the reader came to a requirement. It belongs to that one, not to whichever anchor they follow next. */
export interface Arrival {
  id: string;
  hash: string | undefined;
  clause: number | undefined;
  /** The ID that the link named, where that is another. */
  was: string | undefined;
  /** The link was to an anchor on another page. */
  moved: boolean;
}

const notice = (look: string, lead: string, rest: Value) =>
  markup`<span class="upheld-notice" data-look="${look}" data-arrival role="status"><strong>${lead}</strong> ${rest}</span>`;

export const hasChanged = ({ hash }: Arrival, { dataset }: HTMLElement): boolean =>
  !!hash && ![dataset.hash, dataset.formerHash].some((known) => known?.startsWith(hash));

function idNotice({ id, was }: Arrival, { dataset }: HTMLElement, followed: Followed | undefined) {
  if (!was || was === id) return false;
  const reuse = followed?.named?.id === was && ` The ID ${was} now names another requirement.`;
  if (dataset.was?.split(' ').includes(was)) {
    return notice('holds', 'This requirement was renamed.', [`The link was to ${was}, which is now ${id}.`, reuse]);
  }
  if (followed?.found) return notice('holds', `The cited text is now ${id}.`, [`It was cited as ${was}.`, reuse]);
  const doubt = `The link was to ${was}, which no longer has that text. The history does not show whether this is the same requirement.`;
  return !!followed?.target && notice('partial', `The cited text is now under ${id}.`, doubt);
}

function moveNotice({ moved }: Arrival, followed: Followed | undefined) {
  const lead = 'This requirement has moved.';
  if (moved) return notice('holds', lead, 'The link was to another page.');
  const now = followed?.found ?? (followed?.isUnlike ? undefined : followed?.named);
  if (!now || !followed?.words || followed.words.file === now.file) return false;
  const { file, until } = followed.words;
  return notice('holds', lead, `It was in ${file}${until ? ` until ${until}` : ''}, and is now in ${now.file}.`);
}

function changeNotice({ id }: Arrival, followed: Followed | undefined) {
  const { words, isUnlike, candidates = [] } = followed ?? {};
  const links = candidates.slice(0, 5).map((one) => markup` <a href="${inSite(one.url)}">${one.id}</a>`);
  return notice('partial', 'The text under this ID has changed since this was cited.', [
    isUnlike && `It has little in common with the cited text, so ${id} may now name another requirement.`,
    !words && 'Read it again before you rely on the citation.',
    links.length > 0 && [' The cited text is now under:', links],
    words && earlierWords('The cited text was:', words),
  ]);
}

/** `followed` adds what the site's index knows, once that is loaded. */
export const noticesOf = (arrival: Arrival, requirement: HTMLElement, followed?: Followed) =>
  markup`${idNotice(arrival, requirement, followed)}
    ${moveNotice(arrival, followed)}
    ${hasChanged(arrival, requirement) && changeNotice(arrival, followed)}`;
