import type { Parents } from 'hast';
import type { Folder } from '../../platform/folder.ts';
import { type Diagnostic, messageOf, problem, Refusal, warning } from '../../model/diagnostic.ts';
import type { AsciidocReading } from './asciidoc/read-asciidoc.ts';
import type { DraftReading } from './collections.ts';
import { applyConventions } from './conventions/apply-conventions.ts';
import { type Draft, emptyDraft } from './draft.ts';
import type { SandboxedParser } from './extensions/sandboxed-parser.ts';
import { drawFigures, figuresIn } from './figures/figures.ts';
import { drawTitles, titlesWithMarkup } from './figures/marked-titles.ts';
import { splitFrontMatter } from './front-matter.ts';
import { nameElements, outlineOf, takeTitle } from './text/anchors.ts';
import { captionsOf } from './html/captions.ts';
import { footnoteNumbering } from './html/footnote-order.ts';
import { highlight } from './html/highlight.ts';
import { renderBody } from './html/render-body.ts';
import { nameColumns } from './html/requirement-tables.ts';
import { Slots } from './html/slots.ts';
import { elementsOf } from './html/tree.ts';
import { markerFaultsOf } from './indented-demands.ts';
import { isTooDeep, tooDeep } from './limits.ts';
import { Losses } from './losses.ts';
import { attributeFaults, idFault } from './marker-attributes.ts';
import { takeIntroduced } from './markers/introduced.ts';
import type { Lookalike, Marked, Parsed } from './marker.ts';
import { isMarkdown, readSource } from './source.ts';
import { clauseRules } from './text/keywords.ts';
import { labelsIn } from './text/parameters.ts';
import { readRequirements } from './text/read-requirements.ts';

export interface ParseOptions extends DraftReading {
  /** The project's extensions for this format, and the sandbox that runs them. */
  extended?: { modules: string[]; parser: SandboxedParser };
}

async function parseFormat(
  folder: Folder,
  file: string,
  source: string,
  losses: Losses,
  { attributes, extended }: ParseOptions,
): Promise<Parsed> {
  const request = { file, source, attributes, modules: extended?.modules ?? [] };
  if (isMarkdown(file)) {
    const { parseMarkdown } = await import('./markdown/parse-markdown.ts');
    return parseMarkdown(file, source, losses, await extended?.parser.read(request));
  }
  const { parseAsciidoc } = await import('./asciidoc/parse-asciidoc.ts');
  const reading = extended
    ? await extended.parser.read<AsciidocReading>(request)
    : await (await import('./asciidoc/read-asciidoc.ts')).readAsciidoc(folder, file, source, attributes);
  return parseAsciidoc(folder, file, source, reading, losses);
}

function lostMarker({ at, hint, doubtful }: Lookalike): Diagnostic {
  const message = `This looks like a requirement's marker, but was not read as one: ${at.text.trim().slice(0, 100)}`;
  return doubtful ? warning('possible-marker', message, hint, at) : problem('malformed-marker', message, hint, at);
}

/** Drops, with a fault, any that is no longer in the tree. */
function inPageOrder(tree: Parents, marked: Marked[], faults: Diagnostic[]): Marked[] {
  const byElement = new Map(marked.map((mark) => [mark.element, mark]));
  const ordered = new Set(elementsOf(tree).flatMap(({ node }) => byElement.get(node) ?? []));
  for (const { id, at } of [...byElement.values()].filter((mark) => !ordered.has(mark))) {
    faults.push(problem('malformed-marker', `"${id}" is inside a title.`, 'Move it into the text.', at));
  }
  return [...ordered];
}

async function draftOf(folder: Folder, file: string, source: string, options: ParseOptions): Promise<Draft> {
  const front = await splitFrontMatter(file, source);
  const losses = new Losses();
  const plain = await parseFormat(folder, file, front.body, losses, options);
  if (isTooDeep(plain.tree)) throw new Refusal(tooDeep({ file }));
  const markerFaults = markerFaultsOf(file, plain, options.conventions);
  const rules = clauseRules(options.clauses);
  const { body, fields = {} } = front;
  const parsed = applyConventions(options.conventions, { file, source: body, fields, keyword: rules.keyword }, plain);
  const { tree, lines, locate, marked: candidates, lookalikes, skipped, allLines, blocks, ...facts } = parsed;

  for (const lookalike of lookalikes) markerFaults.push(lostMarker(lookalike));
  const valid = candidates.filter((mark) => {
    mark.id = mark.id.normalize('NFC');
    const fault = idFault(mark);
    markerFaults.push(...(fault ? [fault] : attributeFaults(mark)));
    return !fault;
  });
  const marked = inPageOrder(tree, valid, markerFaults);
  takeIntroduced(tree, marked);
  const anchors = nameElements(tree, marked);
  const titles = titlesWithMarkup(tree, marked);
  const numberFootnotes = isMarkdown(file) ? () => [] : footnoteNumbering(tree, marked);
  const title = takeTitle(tree, file, marked, typeof fields.title === 'string' ? fields.title : undefined);
  const outline = outlineOf(tree, marked);

  const slots = new Slots();
  const elements = elementsOf(tree);
  nameColumns(elements, marked);
  const labels = [...(facts.labels ?? []), ...captionsOf(elements)];
  const figures = figuresIn(elements);
  const parameters = options.params && { values: options.params, labels: labelsIn(fields) };
  const { faults, ...read } = readRequirements({ tree, elements, file, lines, parameters }, marked, rules, slots);
  markerFaults.push(...faults);
  await highlight(elements, slots);
  anchors.push(...numberFootnotes());
  await drawFigures(tree, figures, slots, losses);
  return {
    ...emptyDraft(file),
    ...facts,
    ...title,
    ...renderBody(tree, marked, slots, locate),
    order: Number.isFinite(fields.order) ? (fields.order as number) : facts.order,
    outline,
    anchors,
    labels,
    markedTitles: await drawTitles(titles),
    ...read,
    markerFaults,
    diagnostics: [front.fault ?? [], facts.diagnostics, losses.warnings(file, allLines)].flat(),
  };
}

function faultsOf(error: unknown, file: string): Diagnostic[] {
  if (error instanceof Refusal) return error.diagnostics;
  if (/call stack/i.test(messageOf(error))) return [tooDeep({ file })];
  const hint = 'Halve the file until you find the part that causes this, and please report it.';
  return [problem('unparsable-document', `${file} cannot be parsed: ${messageOf(error)}`, hint, { file })];
}

/** Never throws: a file that cannot be read gives an empty draft that says why. */
export async function parseDocument(folder: Folder, file: string, options: ParseOptions): Promise<Draft> {
  const { text: source, fault, fingerprint } = readSource(folder, file);
  if (fault) return { ...emptyDraft(file), diagnostics: [fault] };
  try {
    const book = isMarkdown(file) && /\{\{\s*#/.test(source) && (await import('./markdown/book-includes.ts'));
    const expansion = book && book.expandIncludes(folder, file, source);
    const text = expansion ? expansion.lines.map((line) => line.text).join('\n') : source;
    const whole = await draftOf(folder, file, text, options);
    const draft = book && expansion ? book.relocated(whole, expansion, options.conventions) : whole;
    return { ...draft, sources: { ...draft.sources, [file]: fingerprint } };
  } catch (error) {
    return { ...emptyDraft(file), diagnostics: faultsOf(error, file) };
  }
}
