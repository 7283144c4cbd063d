import { TERMS } from '../../wording/terms.ts';
import { markup } from './markup.ts';

const entries = Object.entries(TERMS).map(([term, meaning]) => markup`<dt>${term}</dt><dd>${meaning}</dd>`);

/** A popover, so that the page still reads as a document first. It needs no script. */
export const legend = markup`<button class="upheld-legend-button" type="button" popovertarget="upheld-legend">What do these mean?</button>
  <aside id="upheld-legend" popover="auto" aria-label="What the terms mean"><dl>${entries}</dl></aside>`;
