const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;
const ESCAPED_BYTES = /(~[0-9a-f]{2})+/g;

/** How much of a hash a citation carries. */
export const CITED_HASH_LENGTH = 12;

const escapeBytes = (text: string): string =>
  Array.from(new TextEncoder().encode(text), (byte) => `~${byte.toString(16).padStart(2, '0')}`).join('');

/** The folder under `r/`. Escapes use `~`, which no ID holds, since servers decode `%` before they look. */
export function permalinkFolder(id: string): string {
  const folder = id.replace(/[^\p{L}\p{M}\p{N}._-]|^\.|\.$/gu, escapeBytes);
  return WINDOWS_DEVICE.test(folder) ? escapeBytes(folder.charAt(0)) + folder.slice(1) : folder;
}

/** For an ID that differs from `other` only in case: each letter that differs is escaped. */
export function permalinkFolderBeside(id: string, other: string): string {
  const theirs = [...permalinkFolder(other)];
  return [...permalinkFolder(id)]
    .map((sign, index) => (sign === theirs[index] || !/\p{L}/u.test(sign) ? sign : escapeBytes(sign)))
    .join('');
}

export const idOfPermalinkFolder = (folder: string): string =>
  folder.replace(ESCAPED_BYTES, (bytes) =>
    new TextDecoder().decode(Uint8Array.from(bytes.split('~').slice(1), (hex) => parseInt(hex, 16))),
  );

/** Relative to the site's root. With a hash it is a citation, which may be of one clause, counted from 1. */
export function permalink(id: string, hash?: string, folder = permalinkFolder(id), clause?: number): string {
  const query = hash ? `?h=${hash.slice(0, CITED_HASH_LENGTH)}${clause ? `&c=${clause}` : ''}` : '';
  return `r/${encodeURIComponent(folder)}/${query}`;
}
