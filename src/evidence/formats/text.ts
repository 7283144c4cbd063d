import { Malformed } from './malformed.ts';

const decoder = new TextDecoder('utf-8', { fatal: true });

export function decodeText(bytes: Uint8Array): string {
  // UTF-16 without a byte-order mark would decode, and then contain none of the words that a check looks for.
  if (bytes.includes(0)) throw new Malformed('is not valid UTF-8 text: it holds NUL bytes. Save it as UTF-8.');
  try {
    return decoder.decode(bytes);
  } catch {
    throw new Malformed('is not valid UTF-8. Save it as UTF-8.');
  }
}
