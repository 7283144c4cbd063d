import { Claims } from '../markers/claims.ts';
import type { Marked, Parsed } from '../markers/marker.ts';
import { anchor } from './anchor.ts';
import { type Convention, inFolderOf } from './convention.ts';
import { heading } from './heading.ts';
import { type ConventionName, splitConvention } from './names.ts';
import { oft } from './oft.ts';
import { ogc } from './ogc.ts';
import { openspec } from './openspec.ts';
import { specKit } from './spec-kit.ts';
import { table } from './table.ts';

const CONVENTIONS: Record<ConventionName, Convention> = {
  openspec,
  'spec-kit': specKit,
  oft,
  ogc,
  anchor,
  heading,
  table,
};

/** Adds what the conventions mark, and what seems to follow them but marks nothing. */
export function applyConventions(settings: string[], file: string, source: string, parsed: Parsed): Parsed {
  if (settings.length === 0) return parsed;
  const { tree, lines } = parsed;
  const marks = new Map(parsed.marked.map((mark) => [mark.element, mark]));
  const unclaimed = settings.flatMap((setting) => {
    const { name, argument } = splitConvention(setting);
    const page = { file, source, tree, lines, argument, marked: [...marks.values()] };
    const { found, lookalikes, dismissed = [] } = CONVENTIONS[name as ConventionName](page);
    const claims = new Claims(lookalikes);
    for (const element of dismissed) marks.delete(element);
    for (const { id, line, inFolder, attributes = {}, ...shape } of found) {
      const at: Marked['at'] = claims.claim(shape.marker, line)?.at ??
        (line ? { file, line } : undefined) ??
        lines.find(({ text }) => text.includes(shape.marker)) ??
        marks.get(shape.element)?.at ?? { file, line: 1 };
      marks.set(shape.element, { ...shape, id: inFolder ? inFolderOf(at.file, id) : id, attributes, at });
    }
    return claims.unclaimed();
  });

  // What one convention took is not lost to another.
  const marked = [...marks.values()];
  const taken = new Set(marked.map(({ at, id }) => `${at.file}:${at.line}:${id}`));
  const takenLines = new Set(marked.map(({ at }) => `${at.file}:${at.line}`));
  const lost = unclaimed.filter(({ at, key, doubtful }) =>
    doubtful ? !takenLines.has(`${at.file}:${at.line}`) : !taken.has(`${at.file}:${at.line}:${key}`),
  );
  return { ...parsed, marked, lookalikes: [...parsed.lookalikes, ...lost] };
}
