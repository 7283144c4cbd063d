import type { Requirement } from './requirement.ts';

/**
 * A page's body is sanitised HTML with slots where the site adds what it knows about a requirement.
 * - `open`: the site writes the requirement's start tag; the end tag is in a later string.
 * - `header`: ID, title and status go here; phrasing content is valid.
 * - `footer`: reasons and evidence go here; flow content is valid. For a `span` it follows the enclosing block.
 * - `clause`: the site writes a `<span>` start tag; the end tag is in a later string. A clause that crosses
 *   inline markup may have several.
 */
export type Segment =
  | string
  | { slot: 'open'; requirement: string; tag: 'div' | 'section' | 'li' | 'tr' | 'span' }
  | { slot: 'header' | 'footer'; requirement: string }
  | { slot: 'clause'; requirement: string; clause: number };

export type OutlineEntry =
  { kind: 'heading'; anchor: string; title: string; depth: number } | { kind: 'requirement'; requirement: string };

/** A title that has maths, markup, a footnote or a number. */
export interface MarkedTitle {
  /** A requirement's ID, or a heading's anchor. */
  anchor: string;
  /** Its plain text. */
  title: string;
  /** Sanitised phrasing content with no link or ID, so it can stand anywhere. */
  html: string;
  /** The markers of its footnotes, which hold only on its own page. */
  footnotes: string;
  /** The number of the section that is this requirement, such as "3.2. ". */
  number?: string;
}

export interface Document {
  file: string;
  kind: 'spec' | 'docs';
  /** The standard that it belongs to. Its `url` is then under `standards/NAME/`, wherever its file is. */
  standard?: string;
  /** Relative to the site's root and percent-encoded, ending in a slash: `spec/a/`. */
  url: string;
  /** Plain text. The body does not repeat it. */
  title: string;
  /** The anchor that links to the title heading use, if it had one. */
  titleAnchor?: string;
  /** Position among its siblings in navigation, from front matter or a document attribute. */
  order?: number;
  /**
   * Links are final and relative to `url`. One to a requirement has `data-requirement="id"`; a dead one has
   * the class `dead-link`. Code is highlighted with `hljs-*` classes. Admonitions use Asciidoctor's markup.
   */
  body: Segment[];
  outline: OutlineEntry[];
  markedTitles?: MarkedTitle[] | undefined;
  requirements: Requirement[];
  /** Every other file that was read, or looked for, to make it. */
  includes: string[];
  /** Images that the body shows and files that it links to, as project paths; each is served from the same path in the site. */
  assets: string[];
}
