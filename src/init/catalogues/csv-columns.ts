import { type Place, usage } from '../../model/diagnostic.ts';
import { didYouMean } from '../../model/nearest.ts';
import { shellWord } from '../../model/escape.ts';
import { badCatalogue, isLevel } from './catalogue.ts';

/** For each use of a column, the headers that exports give it, the surest first. */
const USUAL_HEADERS = {
  id: [
    'requirement id',
    'req id',
    'control id',
    'control identifier',
    'object identifier',
    'id',
    'identifier',
    'uid',
    'issue key',
    'key',
    'reference',
    'ref',
    'number',
    'no',
  ],
  text: [
    'primary text',
    'object text',
    'requirement text',
    'control text',
    'req description',
    'requirement description',
    'control description',
    'text',
    'statement',
    'requirement',
    'description',
    'contents',
  ],
  title: ['title', 'name', 'requirement title', 'requirement name', 'control title', 'control name', 'summary'],
  heading: ['object heading', 'heading'],
  group: ['group', 'family', 'chapter name', 'chapter', 'domain', 'category'],
  section: ['section name', 'section', 'subcategory'],
  parent: ['parent id', 'parent', 'parentbinding', 'refines'],
  status: ['status', 'state'],
  type: ['artifact type', 'object type', 'type'],
};

type Use = keyof typeof USUAL_HEADERS;
const USES = [...Object.keys(USUAL_HEADERS), 'tags'];

/** Positions in the header. `others` are shown as prose. */
export type Columns = Partial<Record<Use, number>> & { tags: number[]; others: number[] };

const folded = (header: string) =>
  header
    .toLowerCase()
    .replace(/[\s_.-]+/g, ' ')
    .trim();

/** The pages and headings show these already. DOORS's "Object Level" is the depth of a row. */
const isOutline = (header: string) => /^(?:(?:chapter|section) id|object level)$/.test(header);

const isTagColumn = (header: string) => isLevel(header) || /^(?:tags?|labels?|l\d?|ig\d)$/.test(header);

/** What `--column USE=HEADER` says. */
function namedColumns(settings: string[]): [use: string, header: string][] {
  return settings.map((setting) => {
    const [, use = '', header = ''] = /^([^=]*)=(.+)$/s.exec(setting) ?? [];
    if (USES.includes(use)) return [use, header];
    throw usage(
      `--column ${setting} does not say what the column is for.`,
      `Write USE=HEADER. The uses are ${USES.join(', ')}.`,
    );
  });
}

function find(header: string[], named: [string, string][]): Columns {
  const names = header.map(folded);
  const columns: Columns = { tags: [], others: [] };
  const taken = new Set<number>();
  for (const [use, name] of named) {
    const at = names.indexOf(folded(name));
    if (use === 'tags') columns.tags.push(at);
    else columns[use as Use] = at;
    taken.add(at);
  }
  for (const [use, usual] of Object.entries(USUAL_HEADERS) as [Use, string[]][]) {
    const at = usual.map((name) => names.indexOf(name)).find((index) => index >= 0 && !taken.has(index));
    if (at === undefined || columns[use] !== undefined) continue;
    columns[use] = at;
    taken.add(at);
  }
  for (const [at, name] of names.entries()) {
    if (!taken.has(at) && !isOutline(name)) (isTagColumn(name) ? columns.tags : columns.others).push(at);
  }
  return columns;
}

/** Whether a row is the header, and not a title above it. */
export function isHeader(row: string[], settings: string[]): boolean {
  const { id = -1, text = -1 } = find(row, namedColumns(settings));
  return id >= 0 && text >= 0;
}

/** Of "Requirement" and "Description", either may be a mere name. The wrong one would leave the demands as notes. */
function refuseDoubtfulText(header: string[], rows: string[][], { text = 0, others }: Columns, place: Place): void {
  const demandsIn = (at: number) => rows.filter((row) => /\b(?:shall|must)\b/i.test(row[at] ?? '')).length;
  const isRival = (at: number) =>
    USUAL_HEADERS.text.includes(folded(header[at] ?? '')) && demandsIn(at) > demandsIn(text);
  const rival = others.find(isRival);
  if (rival === undefined) return;
  throw badCatalogue(
    `It is not clear which column holds the text. "${header[rival]}" says shall or must in more rows than "${header[text]}".`,
    `Add --column ${shellWord(`text=${header[rival]}`)}, or name the other in the same way.`,
    place,
  );
}

export function columnsOf(header: string[], rows: string[][], settings: string[], place: Place): Columns {
  const named = namedColumns(settings);
  const names = header.map(folded);
  const has = `Its columns are ${header.filter(Boolean).slice(0, 20).join(', ').slice(0, 400)}.`;
  for (const [, name] of named) {
    if (!names.includes(folded(name)))
      throw badCatalogue(`No column is named "${name}".`, didYouMean(name, header, has), place);
  }
  const columns = find(header, named);
  const lacking = (['id', 'text'] as const).filter((use) => columns[use] === undefined);
  if (lacking.length > 0) {
    const flags = lacking.map((use) => `--column ${use}=HEADER`).join(' ');
    throw badCatalogue(
      `It is not clear which column holds the ${lacking.join(' and the ')}.`,
      `${has} Add ${flags}.`,
      place,
    );
  }
  const twice = [columns.id, columns.text].find((at = 0) => names.lastIndexOf(names[at] ?? '') !== at);
  if (twice !== undefined) throw badCatalogue(`Two columns are named "${header[twice]}".`, 'Rename one.', place);
  if (!named.some(([use]) => use === 'text')) refuseDoubtfulText(header, rows, columns, place);
  return columns;
}
