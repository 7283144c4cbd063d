/** Matches IDs against patterns in which `*` stands for any characters. */
export function idMatcher(patterns: string[]): (id: string) => boolean {
  const escaped = (text: string) => text.replace(/[\\^$.+?()[\]{}|]/g, '\\$&');
  const sources = patterns.map((pattern) => pattern.normalize('NFC').split(/\*+/).map(escaped).join('.*'));
  const expression = new RegExp(`^(?:${sources.join('|')})$`);
  return (id) => expression.test(id);
}
