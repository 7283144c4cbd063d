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

export const idOfPermalinkFolder = (folder: string): string =>
  folder.replace(ESCAPED_BYTES, (bytes) =>
    new TextDecoder().decode(Uint8Array.from(bytes.split('~').slice(1), (hex) => parseInt(hex, 16))),
  );

/** Relative to the site's root. With a hash it is a citation. */
export const permalink = (id: string, hash?: string): string =>
  `r/${encodeURIComponent(permalinkFolder(id))}/${hash ? `?h=${hash.slice(0, CITED_HASH_LENGTH)}` : ''}`;
