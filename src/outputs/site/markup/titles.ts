import type { Document, MarkedTitle } from '../../../model/document.ts';
import { remembering } from '../../../model/remembering.ts';
import { escapeHtml } from '../../../model/escape.ts';
import type { Site } from '../site.ts';
import { markup, type Markup } from './markup.ts';

const byAnchor = remembering((titles: MarkedTitle[]) => new Map(titles.map((one) => [one.anchor, one])));

function markedTitle(document: Document | undefined, anchor: string, title: string): MarkedTitle | undefined {
  const found = document?.markedTitles && byAnchor(document.markedTitles).get(anchor);
  // A title may have been rewritten since, as when a parameter is filled in.
  return found?.title === title ? found : undefined;
}

/** `asHeading` is for the one place where the title heads its own text. */
function shown(title: string, marked: MarkedTitle | undefined, asHeading: boolean): Markup {
  if (!marked) return markup`${title}`;
  const { number = '', html, footnotes } = marked;
  return { html: asHeading ? escapeHtml(number) + html + footnotes : html };
}

/** The title of a heading or of a requirement, with its maths and markup. */
export const titleAt = (document: Document, anchor: string, title: string, asHeading = false): Markup =>
  shown(title, markedTitle(document, anchor, title), asHeading);

export function documentTitle({ title, markedTitles }: Document, asHeading = false): Markup {
  const marked = markedTitles?.find((one) => one.title === title);
  return shown(title, marked, asHeading);
}

/** For a browser's tab, which shows only text. */
export function documentTitleText(document: Document): Markup {
  const { html } = documentTitle(document);
  return html.includes('<math') ? { html: html.replace(/<[^>]*>/g, '') } : markup`${document.title}`;
}

/** Undefined for a title that is plain text. */
export function requirementTitle(site: Site, { id, title, document }: { id: string; title: string; document: string }) {
  const html = markedTitle(site.documentsByFile.get(document), id, title)?.html;
  return html === undefined ? undefined : { html };
}
