import type { ConventionSetting } from '../../../model/config.ts';
import { warning } from '../../../model/diagnostic.ts';
import type { Located, SourceLine } from '../draft.ts';
import { Claims } from '../markers/claims.ts';
import type { Marked, Parsed } from '../markers/marker.ts';
import { anchor } from './anchor.ts';
import { byColumns } from './columns.ts';
import { type Convention, inFolderOf } from './convention.ts';
import { heading } from './heading.ts';
import { type ConventionName, splitConvention } from './names.ts';
import { oft } from './oft.ts';
import { ogc } from './ogc.ts';
import { openspec } from './openspec.ts';
import { byPattern } from './pattern.ts';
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

function conventionOf(setting: ConventionSetting): { find: Convention; argument: string } {
  if (typeof setting !== 'string') {
    return { find: 'table' in setting ? byColumns(setting.table) : byPattern(setting), argument: '' };
  }
  const { name, argument } = splitConvention(setting);
  return { find: CONVENTIONS[name as ConventionName], argument };
}

/** Where the conventions would probably find requirements, in lines that are not parsed. */
export const likelyMarkers = (settings: ConventionSetting[], file: string, lines: SourceLine[]): Located[] =>
  (lines.length > 0 ? settings.map(conventionOf) : [])
    .flatMap(
      ({ find, argument }) =>
        find({ file, source: '', tree: { type: 'root', children: [] }, lines, argument, marked: [] }).lookalikes,
    )
    .map(({ at }) => ({ file: at.file, line: at.line }));

/** Adds what the conventions mark, and what seems to follow them but marks nothing. */
export function applyConventions(settings: ConventionSetting[], file: string, source: string, parsed: Parsed): Parsed {
  if (settings.length === 0) return parsed;
  const { tree, lines, skipped = [], leftOut = [] } = parsed;
  const marks = new Map(parsed.marked.map((mark) => [mark.element, mark]));
  const [diagnostics, columns] = [[...parsed.diagnostics], new Set<string>()];
  const conventions = settings.map(conventionOf);
  const unclaimed = conventions.flatMap(({ find, argument }) => {
    const {
      found,
      lookalikes,
      dismissed = [],
      ...more
    } = find({ file, source, tree, lines, argument, marked: [...marks.values()] });
    diagnostics.push(...(more.diagnostics ?? []));
    for (const column of more.columns ?? []) columns.add(column);
    const claims = new Claims(lookalikes);
    for (const element of dismissed) marks.delete(element);
    for (const { id, line, inFolder, attributes = {}, ...shape } of found) {
      const at: Marked['at'] = claims.claim(shape.marker, line)?.at ??
        (line ? { file, line } : undefined) ??
        lines.find(({ text }) => text.includes(shape.marker)) ??
        marks.get(shape.element)?.at ?? { file, line: 1 };
      marks.set(shape.element, { ...shape, id: inFolder ? inFolderOf(at.file, id) : id, attributes, at });
      if (Number(shape.heading?.properties.rowSpan) > 1) {
        const message = `The cell of "${id}" spans several rows, and only the first is part of it.`;
        diagnostics.push(warning('cut-requirement', message, 'Join the rows, or give each an ID.', at));
      }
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
  return {
    ...parsed,
    marked,
    lookalikes: [...parsed.lookalikes, ...lost],
    leftOut: [...leftOut, ...likelyMarkers(settings, file, skipped)],
    diagnostics,
    columns: [...columns],
  };
}
