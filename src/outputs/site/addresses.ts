import { encodePath } from '../../model/escape.ts';
import { CITED_HASH_LENGTH, permalink, permalinkFolder } from '../../model/permalink.ts';
import { isInstalled } from '../../model/standard.ts';

/** The way from a page back to the site's root. */
export const rootFrom = (url: string): string => '../'.repeat(url.split('/').length - 1) || './';

/** Many hosts leave out `node_modules` and dot folders, which is where the checks of a package lie. */
const published = (file: string) => (isInstalled(file) ? file.replace(/(?<=^|\/)(?=\.|node_modules\/)/g, '~') : file);

export const sourceUrl = (file: string): string => `source/${encodePath(published(file))}/`;

/** Where a live site tells of changes. It has an extension, so that no host takes it for a page that lacks a slash. */
export const EVENTS = '_upheld/events.stream';

export const CITATION_INDEX = '_upheld/citations.js';

export const matrixUrl = (page: number): string => (page === 1 ? 'matrix/' : `matrix/${page}/`);
export const matrixQuery = (filters: Record<string, string>): string => `matrix/?${new URLSearchParams(filters)}`;

// These lie in folders that no document can take.
export const OWNERS = 'matrix/owners/';
export const TREE = 'matrix/tree/';
export const WHOLE_OVERVIEW = '_upheld/overview/';
export const licenceUrl = (standard: string): string => `_upheld/licences/${permalinkFolder(standard)}.txt`;

export const ownerAnchor = (owner: string): string => `owner-${permalinkFolder(owner)}`;

export interface Linkable {
  id: string;
  permalinkFolder?: string | undefined;
}

export const shortHash = (hash: string): string => hash.slice(0, CITED_HASH_LENGTH);

/** With a hash it is a citation, which may be of one clause. */
export const permalinkOf = (linkable: Linkable, hash?: string, clause?: number): string =>
  permalink(linkable.id, hash, linkable.permalinkFolder, clause);

/** Any other scheme could run script when followed. */
export const isWebAddress = (address?: string): address is string => /^https?:\/\//i.test(address ?? '');

/** A configured web address with one closing slash. */
export const webFolder = (address?: string): string | undefined =>
  isWebAddress(address) ? address.replace(/\/*$/, '/') : undefined;

/** A link from config. Whatever is not a web address or a path on the host counts from the site's root. */
export const configuredLink = (root: string, href: string): string =>
  /^(https?:\/\/|mailto:|\/)/i.test(href) ? href : root + href;

/** A browser shows a folder of the disk as a listing, so there a link has to name the page's file. */
export const withPageFiles = (html: string): string =>
  html.replace(/<(a [^>]*?href="|meta [^>]*?;url=)(?![\w+.-]+:|\/)[^"?#]*\/(?=["?#])/g, '$&index.html');
