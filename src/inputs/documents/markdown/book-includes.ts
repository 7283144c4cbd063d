import path from 'node:path';
import type { ConventionSetting } from '../../../model/config.ts';
import type { Folder } from '../../../platform/folder.ts';
import { type Diagnostic, formatPlace, problem, warning } from '../../../model/diagnostic.ts';
import { likelyMarkers } from '../conventions/apply-conventions.ts';
import type { Draft, Located, SourceLine } from '../draft.ts';
import { enforceIncludeLimits, includeLeadsOut, includeLoop, RELATIVE_HINT } from '../include-faults.ts';
import { markdownLookalike, withoutCodeSpans } from '../markers/lookalikes.ts';
import { DOCUMENT_EXTENSION, linesOf, readSource } from '../source.ts';
import { withoutFences } from './code-lines.ts';

const INCLUDE = /(?<!\\)\{\{\s*#(?:rustdoc_)?include\s+([^\s:}]+)(?::([^\s}]*))?\s*\}\}/;
const ANCHOR = /\bANCHOR(_END)?:\s*([\w-]+)/;

export interface Expansion extends Pick<Draft, 'sources' | 'embedded' | 'diagnostics'> {
  /** Each with the place that it came from. */
  lines: SourceLine[];
  /** For each document of which only a part is included, all of its lines outside code. */
  cut: Map<string, SourceLine[]>;
}

/** `2`, `2:10`, `2:` and `:10` choose lines, and a name those between its `ANCHOR` comments. */
function partOf(lines: SourceLine[], part: string): SourceLine[] | undefined {
  if (/^\d*(?::\d*)?$/.test(part)) {
    const [from = '', to = from] = part.split(':');
    return lines.slice(Math.max(0, Number(from) - 1), Number(to) || undefined);
  }
  const edges = lines.map(({ text }) => ANCHOR.exec(text));
  const start = edges.findIndex((edge) => edge?.[2] === part && !edge[1]);
  const end = edges.findIndex((edge, index) => index > start && edge?.[2] === part && edge[1]);
  return start < 0 ? undefined : lines.filter((_, index) => index > start && (end < 0 || index < end) && !edges[index]);
}

/** Expands mdBook's `{{#include}}`, which works in code blocks too. One in a code span is only mentioned. */
export function expandIncludes(folder: Folder, file: string, source: string): Expansion {
  const expansion: Expansion = { lines: [], cut: new Map(), sources: {}, embedded: [], diagnostics: [] };
  let [count, bytes] = [0, 0];

  function included(
    at: SourceLine,
    target: string,
    part: string,
    inCode: boolean,
    chain: string[],
  ): SourceLine[] | undefined {
    const fail = (fault: Diagnostic) => void expansion.diagnostics.push(fault);
    const severity = inCode || !DOCUMENT_EXTENSION.test(target) ? warning : problem;
    const absent = (message: string, hint: string) => fail(severity('missing-include', message, hint, at));
    const name = path.posix.join(path.posix.dirname(at.file), target.replaceAll('\\', '/'));
    if (/^[/\\]/.test(target) || name.startsWith('../')) return fail(includeLeadsOut(target, at));
    if (chain.includes(`${name}:${part}`)) return fail(includeLoop(name, at));
    const { text, fault, fingerprint } = readSource(folder, name);
    expansion.sources[name] = fingerprint;
    if (fault?.code === 'unreadable-file') return absent(`The include ${fault.message}`, RELATIVE_HINT);
    if (fault) return fail({ ...fault, file: at.file, line: at.line });
    bytes += text.length;
    enforceIncludeLimits(file, chain.length, ++count, bytes, at);
    const lines = partOf(linesOf(name, text), part);
    if (!lines) return absent(`${name} has no anchor "${part}".`, `Mark the part with ANCHOR: ${part}.`);
    if (part && lines.length === 0) return absent(`${name} has no line in "${part}".`, 'Correct the part.');
    if (part && !inCode && DOCUMENT_EXTENSION.test(name) && !expansion.cut.has(name))
      expansion.cut.set(name, withoutFences(linesOf(name, text)));
    if (!inCode && !expansion.embedded.includes(name) && name !== file) expansion.embedded.push(name);
    return expand(lines, inCode, [...chain, `${name}:${part}`]);
  }

  function expand(lines: SourceLine[], allCode: boolean, chain: string[]): SourceLine[] {
    const prose = withoutFences(lines);
    return lines.flatMap((at, index) => {
      const inCode = allCode || prose[index]?.text === '';
      const done: SourceLine[] = [];
      let [head, rest] = [{ ...at, text: '' }, at.text];
      for (let match; (match = INCLUDE.exec(rest)); rest = rest.slice(match.index + match[0].length)) {
        const [written, target = '', part = ''] = match;
        const isLive = inCode || withoutCodeSpans(at.text).includes(written);
        const [first = { ...at, text: '' }, ...more] = (isLive && included(at, target, part, inCode, chain)) || [
          { ...at, text: written },
        ];
        const before = head.text + rest.slice(0, match.index);
        const all = [{ ...(before.trim() ? head : first), text: before + first.text }, ...more];
        head = { ...(all.pop() as SourceLine) };
        for (const line of all) done.push(line);
      }
      return [...done, { ...head, text: head.text + rest }];
    });
  }

  expansion.lines = expand(linesOf(file, source), false, [`${file}:`]);
  return expansion;
}

/** An included document is no page, so the markers that no include takes from it are lost. */
function cutMarkers({ lines, cut }: Expansion, file: string, conventions: ConventionSetting[]) {
  const shown = new Set(cut.size > 0 ? lines.map(formatPlace) : []);
  const markers = [...cut.values()].flatMap((all) => [
    ...all.filter((at) => markdownLookalike(at)).map((at) => ({ file: at.file, line: at.line })),
    ...likelyMarkers(conventions, file, all),
  ]);
  const isShown = (at: Located) => shown.has(formatPlace(at));
  return { taken: markers.filter(isShown), leftOut: markers.filter((at) => !isShown(at)) };
}

/** Gives whatever has a line of the expanded text the place that the line came from. */
export function relocated(draft: Draft, expansion: Expansion, conventions: ConventionSetting[]): Draft {
  const { lines, sources, embedded, diagnostics } = expansion;
  const move = <Placed extends Partial<Located>>(placed: Placed): Placed => {
    const origin = lines[(placed.line ?? 0) - 1];
    return origin ? { ...placed, file: origin.file, line: origin.line } : placed;
  };
  const { taken, leftOut } = cutMarkers(expansion, draft.file, conventions);
  return {
    ...draft,
    taken,
    leftOut: [...draft.leftOut.map(move), ...leftOut],
    sources,
    embedded,
    requirements: draft.requirements.map(move),
    references: draft.references.map(move),
    unmarked: draft.unmarked.map(move),
    markerFaults: draft.markerFaults.map(move),
    diagnostics: [...diagnostics, ...draft.diagnostics.map(move)],
  };
}
