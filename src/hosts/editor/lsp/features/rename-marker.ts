import type { Span } from '../mentions/mention.ts';

export interface Edit extends Span {
  text: string;
}

const WAS = /(?<=[\s,[{]was=)(?:"[^"]*"|'[^']*'|[^\s,\]}]*)/;
const ATTRIBUTE_LINE = /^\[.*\]\s*$/;

const insertion = (at: number, text: string): Edit => ({ start: at, end: at, text });

/** The lines that hold a marker's attributes. AsciiDoc lets them run over several. */
function attributeLines(source: string, marker: Span, isMarkdown: boolean): Span {
  const lineAt = (offset: number): Span => {
    const start = offset > 0 ? source.lastIndexOf('\n', offset - 1) + 1 : 0;
    return { start, end: start + (/.*/.exec(source.slice(start))?.[0].length ?? 0) };
  };
  const own = lineAt(marker.start);
  // A line of Markdown may hold other markers, in other cells.
  if (isMarkdown) {
    const opening = Math.max(own.start, source.lastIndexOf('|', marker.start));
    const length = /^(?:"[^"\n]*"|\]\{|[^\]}\n])*/.exec(source.slice(marker.end).replace(/^"/, ' '))?.[0].length ?? 0;
    return { start: /^\s*:::/.test(source.slice(own.start)) ? own.start : opening, end: marker.end + length };
  }
  const holdsAttributes = ({ start, end }: Span) => ATTRIBUTE_LINE.test(source.slice(start, end));
  let { start, end } = own;
  while (start > 0 && holdsAttributes(lineAt(start - 1))) start = lineAt(start - 1).start;
  for (let next; (next = source.indexOf('\n', end) + 1) > 0 && holdsAttributes(lineAt(next));) end = lineAt(next).end;
  return { start, end };
}

/** Gives a marker another ID, and `was` as its former ones. The caller must see that the result reads as meant. */
export function renameMarker(source: string, marker: Span, id: string, was: string[], isMarkdown: boolean): Edit[] {
  const lines = attributeLines(source, marker, isMarkdown);
  const written = WAS.exec(source.slice(lines.start, lines.end));
  const value = `"${was.join(', ')}"`;
  const at = lines.start + (written?.index ?? 0);
  const rewritten = written ? [{ start: at, end: at + written[0].length, text: value }] : [];
  const [before, after] = [source.slice(lines.start, marker.start), source.slice(marker.end, lines.end)];
  const added = written ? '' : `${isMarkdown ? ' ' : ', '}was=${value}`;
  const replaced = { start: marker.start, end: marker.end, text: id };

  // After `#`, a dot would start a class, so the ID moves into an attribute of its own.
  if (before.endsWith('#')) {
    const shorthand = { start: marker.start - 1, end: marker.end };
    const close = marker.end + (isMarkdown ? after.length : (/.*/.exec(after)?.[0].lastIndexOf(']') ?? 0));
    const attributes = `${isMarkdown ? ' ' : ', '}id="${id}"${added}`;
    return [{ ...shorthand, text: '' }, insertion(close, attributes), ...rewritten];
  }
  // `[[…]]` takes no attribute, and not every ID.
  if (before.endsWith('[[') && after.startsWith(']]')) {
    return [{ start: marker.start - 1, end: marker.end + 1, text: `id="${id}"${added}` }, ...rewritten];
  }
  if (written) return [replaced, ...rewritten];
  if (before.endsWith('[['))
    return [replaced, insertion(lines.end, `${/\r\n/.test(source) ? '\r\n' : '\n'}[was=${value}]`)];
  return [replaced, insertion(marker.end + (/^(\+\d+)?["']?/.exec(after)?.[0].length ?? 0), added)];
}
