import type { Document, Segment } from '../../model/document.ts';
import { escapeHtml } from '../../model/escape.ts';
import { REDACTED, redactor, spanFinder } from '../../model/redaction.ts';
import type { Requirement } from '../../model/requirement.ts';
import type { SiteData } from '../../model/site-data.ts';
import { rewrittenSpellings } from './rewritten.ts';

/** The fields that hold people's words. IDs, paths and states must stay as they are. */
const PROSE = new Set(
  'title text clauses note reason message hint action gap owner name label expected actual value missing covers blocked output body params anchor titleAnchor'.split(
    ' ',
  ),
);

export const withMarkup = (secrets: string[]) =>
  secrets.flatMap((one) => [one, escapeHtml(one), one.replaceAll('&', '&#x26;').replaceAll('<', '&#x3C;')]);

/** A copy of a report, or of documents, in which no prose holds a secret. */
function masked<Data>(data: Data, secrets: string[]): Data {
  const redact = redactor(withMarkup(secrets));
  function walk(value: unknown, isProse: boolean, key = ''): unknown {
    if (typeof value === 'string') return isProse ? redact(value) : value;
    if (Array.isArray(value)) return value.map((item) => walk(item, isProse, key));
    if (!value || Object.getPrototypeOf(value) !== Object.prototype) return value;
    return Object.fromEntries(
      Object.entries(value).map(([name, item]) =>
        key === 'params' ? [name, walk(item, true, key)] : [name, walk(item, PROSE.has(name), name)],
      ),
    );
  }
  return walk(data, false) as Data;
}

/** A body is the sanitiser's own output, so every attribute is in double quotes. */
const TAG = /(<(?:[^>"]|"[^"]*")*>)/g;
const HEADING = /<h[1-6][^>]*? id="([^"]*)"[^>]*>(.*?)<\/h[1-6]>/gs;

/** Highlighting cuts a value up with tags, so the text is searched as it is read. The tags stay. */
function maskedAcrossTags(body: Segment[], find: ReturnType<typeof spanFinder>): Segment[] {
  const isText = (_: string, index: number) => index % 2 === 0;
  const pieces = body.map((segment) => (typeof segment === 'string' ? segment.split(TAG) : []));
  const text = pieces.flatMap((each) => each.filter(isText)).join('');
  const spans = find(text);
  if (spans.length === 0) return body;
  const shown = text.split('');
  for (const [start, end] of spans) shown.fill('', start, end)[start] = REDACTED;
  let next = 0;
  const rewritten = (piece: string, index: number) =>
    isText(piece, index) ? shown.slice(next, (next += piece.length)).join('') : piece;
  return body.map((segment, at) =>
    typeof segment === 'string' ? (pieces[at] ?? []).map(rewritten).join('') : segment,
  );
}

const lettersOf = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

const htmlOf = (body: Segment[]) => body.filter((segment) => typeof segment === 'string').join('');

/** An anchor that is made from a heading spells the heading's secret in a way of its own. */
function secretAnchors(documents: Document[], secrets: string[]): string[] {
  const inHeading = spanFinder(withMarkup(secrets));
  const inAnchor = spanFinder(secrets.map(lettersOf));
  const headings = documents.flatMap(({ body, title, titleAnchor = '' }) => {
    const inBody = [...htmlOf(body).matchAll(HEADING)].map(([, anchor = '', words = '']) => ({
      anchor,
      words: words.replace(TAG, ''),
    }));
    return [{ anchor: titleAnchor, words: title }, ...inBody];
  });
  return headings
    .filter(({ anchor, words }) => inHeading(words).length > 0 && inAnchor(lettersOf(anchor)).length > 0)
    .map(({ anchor }) => anchor);
}

/** The secrets, with every other spelling that markup has given them in the documents. */
export function spellingsIn(documents: Document[], requirements: Requirement[], secrets: string[]): string[] {
  if (secrets.length === 0) return [];
  const texts = [
    ...documents.flatMap(({ title, body }) => [title, htmlOf(body), htmlOf(body).replace(TAG, '')]),
    ...requirements.flatMap(({ title, text }) => [title ?? '', text]),
  ];
  const spellings = [...secrets, ...rewrittenSpellings(texts, secrets)];
  return [...spellings, ...secretAnchors(documents, spellings)];
}

/** What a site is made from, without secrets. An address that holds one is dropped, since masked it leads nowhere. */
export function maskedSite(data: SiteData, secrets: string[]): SiteData {
  if (secrets.length === 0) return data;
  const find = spanFinder(withMarkup(secrets));
  const isClean = (text: string) => find(text).length === 0;
  const { url, repository, links, ...config } = data.config;
  const { report, documents, title } = masked(
    { report: data.report, documents: data.documents, title: data.title },
    secrets,
  );
  return {
    ...{ ...data, report, title },
    documents: documents.map((one) => ({
      ...one,
      body: maskedAcrossTags(one.body, find),
      // A title that held a secret is shown in its plain form, which is masked.
      markedTitles: one.markedTitles?.filter((marked) => !marked.title.includes(REDACTED)),
    })),
    config: {
      ...config,
      ...(url && isClean(url) && { url }),
      ...(repository && isClean(repository) && { repository }),
      ...(links && { links: links.filter(({ label, href }) => isClean(label) && isClean(href)) }),
    },
  };
}
