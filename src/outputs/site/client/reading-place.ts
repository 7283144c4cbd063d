import { firstWhere } from './dom.ts';

/**
 * A long page lays out only what is near the window, and guesses the height of the rest. A distance from the top then
 * means another place on each visit, so the place is kept as an element and how far that is from the window's top.
 */
export interface Place {
  id: string;
  top: number;
}

/** The neighbours of the place take some frames to get their real heights. */
const SETTLING_FRAMES = 10;

const isLong = () => !!document.querySelector('.upheld-long');

export function placeNow(): Place | undefined {
  if (!isLong()) return undefined;
  const marks = document.querySelectorAll('.upheld-prose :is(.upheld-requirement, h2[id], h3[id], h4[id])');
  const topOf = (index: number) => marks[index]?.getBoundingClientRect().top ?? 0;
  const first = firstWhere(marks.length - 1, (index) => topOf(index) >= 0);
  return marks[first] && { id: marks[first].id, top: topOf(first) };
}

function returnTo(place: Place, frames = SETTLING_FRAMES): void {
  const mark = document.getElementById(place.id);
  if (!mark) return;
  scrollBy(0, mark.getBoundingClientRect().top - place.top);
  if (frames > 0) requestAnimationFrame(() => returnTo(place, frames - 1));
}

/** `left` is where the reader was, if they have come back to this page. */
export function keepPlace(left: Place | undefined): void {
  if (!isLong()) return;
  if (left) returnTo(left);
  // The browser's own guess may come as late as this.
  if (left) addEventListener('load', () => returnTo(left));
  // A link within the page makes a new entry in the history, so the old one has to carry its own place.
  addEventListener('click', ({ target }) => {
    if (target instanceof Element && target.closest('a[href]')) history.replaceState({ place: placeNow() }, '');
  });
  addEventListener('popstate', ({ state }) => state?.place && returnTo(state.place));
}
