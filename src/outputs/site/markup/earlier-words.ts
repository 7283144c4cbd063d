import type { EarlierWords } from '../../../model/cited-text.ts';
import { markup } from './markup.ts';

/** Made of spans, since a requirement may be a phrase within a paragraph. */
export const earlierWords = (lead: string, { title, text }: EarlierWords) =>
  markup`<span class="upheld-earlier">
    ${lead} <q>${title && markup`<b>${title}</b> `}${text}</q>
  </span>`;
