import { type Diagnostic, problem } from '../../../model/diagnostic.ts';
import type { SourceLine } from '../draft.ts';
import { hasRequirementAttributes, markdownLookalike } from '../markers/lookalikes.ts';
import type { Lookalike } from '../marker.ts';

const NAMED_ID = /[[,\s]id\s*=\s*(?:"([^"]*)"|'([^']*)'|([^,\]]*))/;
const SHORTHAND_ID = /\[[^\s,=#[\]]*#([^\s,.%\]]+)/;
const ANCHOR = /\[\[([\p{L}_:][\p{L}\p{N}\p{M}_:.-]*)(?:,.*)?\]\]$/u;
const METADATA = /(?:^|\|\s*)(?:\[.*\]|\.[^\s.].*)$/;

const CUT_ID = /\[[^\s,=#[\]]*#[^\s,.%\]]+\.(?!requirement[.%,\]])/;
const CUT_LIST = /\b(tags|was|refines|gap|action)=[^"'“‘,\]][^,\]]*,[^=,\]]+[,\]]/;

function idOn({ text }: SourceLine): string | undefined {
  if (text.startsWith('.')) return undefined;
  const match = NAMED_ID.exec(text) ?? SHORTHAND_ID.exec(text) ?? ANCHOR.exec(text);
  return match?.slice(1).find((id) => id !== undefined);
}

/** The lines that describe one block: its attributes, anchor and title, and the heading if it is a section. */
function metadataAround(lines: SourceLine[], index: number): SourceLine[] {
  const belongs = (at?: SourceLine) => at !== undefined && METADATA.test(at.text);
  let [start, end] = [index, index + 1];
  while (
    belongs(lines[start - 1]) ||
    (lines[start - 1]?.text === '' && ANCHOR.test(lines[start - 2]?.text ?? '') && belongs(lines[start - 2]))
  )
    start--;
  while (belongs(lines[end])) end++;
  return lines.slice(start, /^[=#]+ /.test(lines[end]?.text ?? '') ? end + 1 : end);
}

function hintFor(text: string): string {
  if (/=\s*[“”‘’]/.test(text)) return 'Replace the curly quotes with straight ones.';
  if (!text.includes('requirement')) return 'Write "requirement" in lower case.';
  if (!/(?:^|a\|\s*)\[.*\]$/.test(text))
    return 'The attribute list needs a line of its own, unindented. In a table it needs an a| cell.';
  return 'A block must follow it. A block inside another needs a different delimiter, such as ==== around --.';
}

/** Each is placed at the line that holds the ID, where there is one. */
export function asciidocLookalikes(lines: SourceLine[]): Lookalike[] {
  return lines.flatMap((at, index): Lookalike | [] => {
    if (!hasRequirementAttributes(at.text)) {
      const hint = 'This is Markdown. In AsciiDoc, write [role="requirement", id="the.id"] above a block.';
      const foreign = !/^\s/.test(at.text) && markdownLookalike(at);
      return foreign ? { at, key: '\0markdown', hint, doubtful: !/^(r\[\S+\]|:::.*)$/.test(at.text) } : [];
    }
    const holder = metadataAround(lines, index).findLast((line) => idOn(line) !== undefined);
    // An indented line is a literal paragraph, which may well be an example. So may a list with no ID in a sentence.
    return {
      at: holder ?? at,
      key: (holder && idOn(holder)) ?? '',
      hint: hintFor(at.text),
      doubtful: /^\s/.test(at.text) || (!holder && /^[^|[]*\w \[/.test(at.text)),
    };
  });
}

/** Attribute lists that Asciidoctor accepts, but reads otherwise than they were meant. */
export function misreadings(lines: SourceLine[]): Diagnostic[] {
  return lines.flatMap((at) => {
    if (!hasRequirementAttributes(at.text)) return [];
    const unquoted = at.text.replace(/"[^"]*"|'[^']*'/g, '""');
    if (CUT_ID.test(unquoted)) {
      const message = 'The #id shorthand ends at a dot, so this ID is cut short.';
      return problem('malformed-marker', message, 'Write [role="requirement", id="the.id"].', at);
    }
    const name = CUT_LIST.exec(unquoted)?.[1];
    const hint = `Put the value in quotes: ${name}="one, two".`;
    return name ? problem('malformed-marker', `The value of ${name} ends at its first comma.`, hint, at) : [];
  });
}
