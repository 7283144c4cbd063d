import type { Document } from '../../../model/document.ts';
import { lowered, raised, readable } from '../../../model/readable.ts';
import type { Passage } from './terms.ts';

const NAMED: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', nbsp: ' ' };

// The HTML is the sanitiser's own output, so its tags are regular: every attribute is in double quotes.
const plainText = (html: string) =>
  html
    .replace(/<style\b.*?<\/style>/gs, '')
    .replace(/<(su[bp])>([^<&]*)<\/\1>/g, (_, tag, words: string) => (tag === 'sup' ? raised : lowered)(words))
    .replace(/<\/?(?:a|b|i|em|strong|code|span|mark)\b(?:[^>"]|"[^"]*")*>/g, '')
    .replace(/<(?:[^>"]|"[^"]*")*>/g, ' ')
    .replace(/&(#x[\da-f]+|#\d+|\w+);/gi, (all, name: string) =>
      name.startsWith('#') ? String.fromCodePoint(Number(`0${name.slice(1)}`)) : (NAMED[name] ?? all),
    )
    .replace(/\s+/g, ' ')
    .trim();

/** The body less its requirements, which are passages of their own. */
function proseOf({ body }: Document): string {
  const open = new Set<string>();
  let prose = '';
  for (const segment of body) {
    if (typeof segment === 'string') prose += open.size === 0 ? segment : '';
    else if (segment.slot === 'open' && segment.tag !== 'span') open.add(segment.requirement);
    else if (segment.slot === 'footer') open.delete(segment.requirement);
  }
  return prose;
}

/** A passage for the opening, one for each heading and one for each requirement. */
export function passagesOf(document: Document): Passage[] {
  const [opening = '', ...sections] = proseOf(document).split(/<h[1-6][^>]*? id="([^"]*)"[^>]*>(.*?)<\/h[1-6]>/s);
  const passages: Passage[] = [['', document.title, plainText(opening)]];
  for (let at = 0; at < sections.length; at += 3) {
    passages.push(sections.slice(at, at + 3).map(plainText) as Passage);
  }
  return passages.concat(document.requirements.map(({ id, title, text }) => [id, title, readable(text)]));
}
