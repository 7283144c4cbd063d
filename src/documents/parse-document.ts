import type { Element, Parents } from 'hast';
import { sha256 } from '../files/project-files.ts';
import { type Diagnostic, messageOf, problem, Refusal, warning } from '../model/diagnostic.ts';
import { applyConventions } from './conventions/apply-conventions.ts';
import { type Draft, type DraftRequirement, emptyDraft } from './draft.ts';
import { splitFrontMatter } from './front-matter.ts';
import { anchorsIn, nameElements, outlineOf, takeTitle } from './html/anchors.ts';
import { highlight } from './html/highlight.ts';
import { renderBody } from './html/render-body.ts';
import { Slots } from './html/slots.ts';
import { element, elementsOf, text } from './html/tree.ts';
import { isTooDeep, tooDeep } from './limits.ts';
import { attributeFaults, fieldsOf, idFault } from './markers/attributes.ts';
import type { Lookalike, Marked, Parsed } from './markers/marker.ts';
import { isMarkdown, readSource } from './source.ts';
import { blocksOf, textOfBlocks } from './text/blocks.ts';
import { clausesOf } from './text/clauses.ts';
import { markClauses } from './text/mark-clauses.ts';
import { textFaults } from './text/text-faults.ts';
import { unmarkedClauses } from './text/unmarked.ts';

async function parseFormat(root: string, file: string, body: string): Promise<Parsed> {
  if (isMarkdown(file)) return (await import('./markdown/parse-markdown.ts')).parseMarkdown(file, body);
  return (await import('./asciidoc/parse-asciidoc.ts')).parseAsciidoc(root, file, body);
}

function lostMarker({ at, hint, doubtful }: Lookalike): Diagnostic {
  const message = `This looks like a marker, but it made no requirement: ${at.text.trim().slice(0, 100)}`;
  return doubtful ? warning('possible-marker', message, hint, at) : problem('malformed-marker', message, hint, at);
}

/** Drops, with a fault, any that is no longer in the tree. */
function inPageOrder(tree: Parents, marked: Marked[], faults: Diagnostic[]): Marked[] {
  const waiting = new Map(marked.map((mark) => [mark.element, mark]));
  const ordered = elementsOf(tree).flatMap(({ node }) => {
    const mark = waiting.get(node);
    waiting.delete(node);
    return mark ?? [];
  });
  for (const { id, at } of waiting.values()) {
    faults.push(problem('malformed-marker', `"${id}" is inside a title.`, 'Move it into the text.', at));
  }
  return ordered;
}

function describe(mark: Marked, index: number, apart: Set<Element>, slots: Slots): DraftRequirement {
  const { id, title, marker, at } = mark;
  const body = blocksOf(mark.element, apart);
  // A heading with nothing under it is its own statement.
  const blocks = body.length > 0 ? body : blocksOf(element('p', {}, [text(title)]), apart);
  const [words, clauses] = [textOfBlocks(blocks), clausesOf(blocks)];
  markClauses(clauses, (clause) => slots.hold({ slot: 'clause', index, clause }), slots.hold('</span>'));
  return {
    id,
    title,
    file: at.file,
    line: at.line,
    hash: sha256(words),
    text: words,
    clauses: clauses.map((clause) => clause.text),
    ...(marker !== undefined && { marker }),
    ...fieldsOf(mark.attributes),
  };
}

async function draftOf(root: string, file: string, source: string, conventions: string[]): Promise<Draft> {
  const front = await splitFrontMatter(file, source);
  const plain = await parseFormat(root, file, front.body);
  if (isTooDeep(plain.tree)) throw new Refusal(tooDeep({ file }));
  const parsed = applyConventions(conventions, file, front.body, plain);
  const { tree, lines, locate, marked: candidates, lookalikes, ...facts } = parsed;

  const markerFaults = [...facts.markerFaults, ...lookalikes.map(lostMarker)];
  const valid = candidates.filter((mark) => {
    mark.id = mark.id.normalize('NFC');
    const fault = idFault(mark);
    markerFaults.push(...(fault ? [fault] : attributeFaults(mark)));
    return !fault;
  });
  const marked = inPageOrder(tree, valid, markerFaults);
  const anchors = nameElements(tree, marked);
  const title = takeTitle(tree, file, marked, front.title);
  const outline = outlineOf(tree, marked);

  // The header shows the title, so only a heading's anchors stay.
  const apart = new Set(marked.map((mark) => mark.element));
  for (const { heading } of marked) if (heading) heading.children = anchorsIn(heading, apart);
  const slots = new Slots();
  const unmarked = unmarkedClauses(tree, apart, file, lines);
  const requirements = marked.map((mark, index) => {
    const found = describe(mark, index, apart, slots);
    markerFaults.push(...textFaults(found, mark.element, apart));
    return found;
  });
  await highlight(elementsOf(tree), slots);
  return {
    ...emptyDraft(file),
    ...facts,
    ...title,
    ...renderBody(tree, marked, slots, locate),
    order: front.order ?? facts.order,
    outline,
    anchors,
    requirements,
    unmarked,
    markerFaults,
    diagnostics: front.fault ? [front.fault, ...facts.diagnostics] : facts.diagnostics,
  };
}

function faultsOf(error: unknown, file: string): Diagnostic[] {
  if (error instanceof Refusal) return error.diagnostics;
  if (/call stack/i.test(messageOf(error))) return [tooDeep({ file })];
  const hint = 'Halve the file until you find the part that causes this, and please report it.';
  return [problem('unparsable-document', `${file} cannot be parsed: ${messageOf(error)}`, hint, { file })];
}

/** Never throws: a file that cannot be read gives an empty draft that says why. */
export async function parseDocument(root: string, file: string, conventions: string[]): Promise<Draft> {
  const { text: source, fault, fingerprint } = readSource(root, file);
  if (fault) return { ...emptyDraft(file), diagnostics: [fault] };
  try {
    const draft = await draftOf(root, file, source, conventions);
    return { ...draft, sources: { ...draft.sources, [file]: fingerprint } };
  } catch (error) {
    return { ...emptyDraft(file), diagnostics: faultsOf(error, file) };
  }
}
