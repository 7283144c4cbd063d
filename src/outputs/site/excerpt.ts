/** At most `length` characters on one line, cut between words where there are any. */
export function startOf(text: string, length: number): string {
  const line = text.slice(0, 4 * length).replace(/\s+/g, ' ');
  if (line.length <= length) return line;
  return `${line.slice(0, length).replace(/ \S{0,20}$|\p{Cs}$/u, '')}…`;
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** A reason as a sentence that stands alone. Only a check's reason opens with a quoted name. */
export const asSentence = (message: string): string =>
  (message.startsWith('"') ? 'The check ' : '') + message + (/([\p{L}\p{N})]|[^.!?…]")$/u.test(message) ? '.' : '');
