import { isUtf8 } from 'node:buffer';
import { decodeBuffer, getEncoding } from 'encoding-sniffer';
import { Malformed } from './malformed.ts';

/** Only a byte-order mark counts: a charset that the text merely mentions must not change how it is read. */
const BY_MARK = { defaultEncoding: 'utf-8', maxBytes: 3 };

export function decodeText(bytes: Uint8Array): string {
  // Two different words would be equal once their stray bytes were replaced.
  if (getEncoding(bytes, BY_MARK) === 'UTF-8' && !isUtf8(bytes)) {
    throw new Malformed('is not valid UTF-8. Save it as UTF-8.');
  }
  const text = decodeBuffer(bytes as Buffer, BY_MARK);
  // UTF-16 without a byte-order mark would decode, and then contain none of the words that a check looks for.
  if (text.includes('\0')) throw new Malformed('is not valid UTF-8 text: it holds NUL bytes. Save it as UTF-8.');
  return text;
}
