import type { EvidencePlace } from '../../../model/check.ts';
import type { Excerpt } from '../../../model/excerpt.ts';
import { REDACTED, redactor } from '../../../model/redaction.ts';

const NEIGHBOURS = 1;
/** A longer line is left out, since a cut could part a secret from its key. */
const LONGEST_LINE = 200;
/** No reader sees a comment, so an old password in one would go unnoticed. */
const COMMENT = /^\s*(#|;|!|\/[/*]|<!--)/;

/**
 * Makes excerpts that show none of the secrets that the check met, however short or plain. A file may spread one over
 * several lines, or have it far from its key, as a table does.
 */
export function excerptMaker(secrets: string[]): (place: EvidencePlace, fileLines: string[]) => Excerpt {
  const redact = redactor(
    secrets.flatMap((secret) => [secret, secret.replaceAll('"', '""'), secret.replaceAll('&', '&amp;')]),
  );
  const whole = new Set(secrets);
  const spread = secrets.filter((secret) => secret.length > 1).join('\0');

  function hidden(text: string): string {
    const bare = text.replace(/^[\s"']+|[\s"'\\,]+$/g, '');
    const isPiece = /[\p{L}\p{N}]/u.test(bare) && spread.includes(bare);
    if (isPiece) return text.replace(bare, REDACTED);
    // The redactor passes over a very short secret between the separators of a table.
    return redact(text).replace(/[^\s,;|"'=:<>]+/g, (word) => (whole.has(word) ? REDACTED : word));
  }

  return (place, fileLines) => {
    const first = Math.max(1, place.line - NEIGHBOURS);
    const lines = fileLines
      .slice(first - 1, place.line + NEIGHBOURS)
      .map((text, index) => ({ line: first + index, text }))
      .filter(({ text }) => text.length <= LONGEST_LINE && !COMMENT.test(text))
      .map(({ line, text }) => ({ line, text: hidden(text) }));
    return { file: place.file, line: place.line, lines };
  };
}
