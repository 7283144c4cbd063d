import type { ConventionSetting } from '../../../model/config.ts';
import { formatPlace, warning } from '../../../model/diagnostic.ts';
import type { Located, SourceLine } from '../draft.ts';
import { Claims } from '../markers/claims.ts';
import type { Marked, Parsed } from '../marker.ts';
import { clauseRules } from '../text/keywords.ts';
import { anchor } from './anchor.ts';
import { byColumns } from './columns.ts';
import { type Convention, type IdForm, inFolderOf, type PageSource } from './convention.ts';
import { doorstop } from './doorstop.ts';
import { heading } from './heading.ts';
import { type ConventionName, isSections, splitConvention } from './names.ts';
import { oft } from './oft.ts';
import { ogc } from './ogc.ts';
import { openspec } from './openspec.ts';
import { byPattern } from './pattern.ts';
import { sections } from './sections.ts';
import { specKit } from './spec-kit.ts';
import { formsOf, strayIds } from './stray-ids.ts';
import { table } from './table.ts';

const CONVENTIONS: Record<ConventionName, Convention> = {
  openspec,
  'spec-kit': specKit,
  oft,
  ogc,
  anchor,
  heading,
  table,
  doorstop,
  sections,
};

const LIKE_THE_OTHERS = 'Write it in the same place and form as the other IDs of this page.';

function conventionOf(setting: ConventionSetting): { find: Convention; argument: string } {
  if (typeof setting !== 'string') {
    if ('sections' in setting) return { find: sections, argument: setting.sections.root ?? '' };
    return { find: 'table' in setting ? byColumns(setting.table) : byPattern(setting), argument: '' };
  }
  const { name, argument } = splitConvention(setting);
  return { find: CONVENTIONS[name as ConventionName], argument };
}

/** Where the conventions would probably find requirements, in lines that are not parsed. */
export function likelyMarkers(settings: ConventionSetting[], file: string, lines: SourceLine[]): Located[] {
  if (lines.length === 0) return [];
  const page = { file, source: '', fields: {}, keyword: clauseRules().keyword, lines, marked: [], blocks: new Map() };
  return settings
    .map(conventionOf)
    .flatMap(({ find, argument }) => find({ ...page, tree: { type: 'root', children: [] }, argument }).lookalikes)
    .map(({ at }) => ({ file: at.file, line: at.line }));
}

/** Adds what the conventions mark, and what seems to follow them but marks nothing. */
export function applyConventions(settings: ConventionSetting[], page: PageSource, parsed: Parsed): Parsed {
  if (settings.length === 0) return parsed;
  const { file } = page;
  const { tree, lines, skipped = [], leftOut = [], blocks = new Map() } = parsed;
  const marks = new Map(parsed.marked.map((mark) => [mark.element, mark]));
  const diagnostics = [...parsed.diagnostics];
  const columns = new Set<string>();
  const forms: IdForm[] = [];
  // `sections` takes what the others leave.
  const conventions = settings.toSorted((a, b) => Number(isSections(a)) - Number(isSections(b))).map(conventionOf);
  const unclaimed = conventions.flatMap(({ find, argument }) => {
    const { found, lookalikes, ...more } = find({
      ...page,
      tree,
      lines,
      blocks,
      argument,
      marked: [...marks.values()],
    });
    const markers = found.flatMap(({ marker, title }) => (marker === title ? [] : marker));
    forms.push(...(more.forms ?? []), ...formsOf(markers, LIKE_THE_OTHERS));
    diagnostics.push(...(more.diagnostics ?? []));
    for (const column of more.columns ?? []) columns.add(column);
    const claims = new Claims(lookalikes);
    for (const element of more.dismissed ?? []) marks.delete(element);
    for (const { id, line, at: known, inFolder, attributes = {}, ...shape } of found) {
      const at: Marked['at'] = claims.claim(shape.marker, line)?.at ??
        (line ? { file, line } : known) ??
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
  const taken = new Set(marked.map(({ at, id }) => `${formatPlace(at)}:${id}`));
  const takenLines = new Set(marked.map(({ at }) => formatPlace(at)));
  const lost = unclaimed.filter(({ at, key, doubtful }) =>
    doubtful ? !takenLines.has(formatPlace(at)) : !taken.has(`${formatPlace(at)}:${key}`),
  );
  const reported = new Set([...parsed.lookalikes, ...lost].map(({ at }) => formatPlace(at)));
  for (const fault of diagnostics) {
    if (['possible-marker', 'unknown-column'].includes(fault.code)) reported.add(formatPlace(fault));
  }
  const strays = strayIds(tree, lines, forms, marked).filter(({ at }) => {
    const place = formatPlace(at);
    return !takenLines.has(place) && !reported.has(place) && reported.add(place);
  });
  return {
    ...parsed,
    marked,
    lookalikes: [...parsed.lookalikes, ...lost, ...strays],
    leftOut: [...leftOut, ...likelyMarkers(settings, file, skipped)],
    diagnostics,
    columns: [...columns],
  };
}
