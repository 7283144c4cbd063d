import { encodePath, escapeHtml } from '../../../model/escape.ts';
import { type Diagnostic, warning } from '../../../model/diagnostic.ts';
import type { Document, OutlineEntry, Segment } from '../../../model/document.ts';
import { didYouMean } from '../../../model/nearest.ts';
import { idIn } from '../collections.ts';
import type { DraftSegment, Reference } from '../draft.ts';
import { joinHtml } from '../html/slots.ts';
import { isMarkdown } from '../source.ts';
import { type PlacedDraft } from './pages.ts';
import type { Registry } from './requirements.ts';
import type { Targets } from './targets.ts';

/** Looking for the nearest ID reads them all, so a page with very many dead links gets hints for the first. */
const MOST_SUGGESTIONS = 10;

function relativeUrl(from: string, to: string): string {
  if (to.startsWith(`${from}#`)) return to.slice(from.length);
  let [shared, climb] = [from, ''];
  while (!to.startsWith(shared)) {
    shared = shared.slice(0, shared.lastIndexOf('/', shared.length - 2) + 1);
    climb += '../';
  }
  return (climb || './') + to.slice(shared.length);
}

/** Makes a draft a document: its references lead somewhere or are marked dead, and its slots name requirements. */
export function linkPage(page: PlacedDraft, registry: Registry, targets: Targets, diagnostics: Diagnostic[]): Document {
  const { draft, kind, url } = page;
  const requirements = draft.requirements.map((found) => registry.byDraft.get(found));
  const assets = new Set<string>();
  const unlinked: Reference[] = [];
  let suggestions = 0;

  function link(reference: Reference): string {
    const target = targets.link(reference, page);
    const written = reference.path + (reference.fragment && `#${reference.fragment}`);
    if (!target) {
      const candidates =
        reference.fragment && suggestions++ < MOST_SUGGESTIONS ? [...registry.byId.keys(), ...draft.anchors] : [];
      const hint = didYouMean(reference.fragment, candidates, 'Correct the link, or remove it.');
      diagnostics.push(warning('dead-reference', `The link to ${written} leads nowhere.`, hint, reference));
      return `<a class="dead-link" title="${escapeHtml(`Dead link: ${written}`)}">`;
    }
    if (target.outside) return `<a href="${escapeHtml(target.outside)}">`;
    if (target.url === undefined) {
      unlinked.push(reference);
      return `<a title="${escapeHtml(`${written} is not part of this site`)}">`;
    }
    if (target.asset) assets.add(target.asset);
    const href = escapeHtml(relativeUrl(url, target.url));
    if (!target.requirement || registry.unselected.has(target.requirement.id)) return `<a href="${href}">`;
    const { id } = target.requirement;
    const holder = requirements[reference.within ?? -1];
    if (holder && holder.id !== id && !holder.references.includes(id)) holder.references.push(id);
    return `<a href="${href}" data-requirement="${id}">`;
  }

  function image(reference: Reference, alt: string, attributes: string): string {
    const file = targets.image(reference, page);
    if (file) {
      assets.add(file);
      return `<img src="${escapeHtml(relativeUrl(url, encodePath(file)))}" alt="${escapeHtml(alt)}"${attributes}>`;
    }
    const folder = isMarkdown(draft.file)
      ? ''
      : ' If its own build sets `imagesdir`, set that in `asciidoc.attributes`.';
    const hint = `Name an image file inside the project, relative to the document.${folder}`;
    diagnostics.push(warning('missing-image', `The image ${reference.path} cannot be shown.`, hint, reference));
    return `<span class="dead-link"${attributes}>${escapeHtml(alt || reference.path)}</span>`;
  }

  /** A repeated requirement, or one in the manual, is ordinary text. */
  function plain(segment: Extract<DraftSegment, { index: number }>): string {
    if (segment.slot === 'open') return `<${segment.tag}>`;
    if (segment.slot === 'clause') return '<span>';
    const found = draft.requirements[segment.index];
    if (segment.slot === 'footer' || !found) return '';
    const name = `<strong>${escapeHtml(found.title || (found.marker ?? found.id))}</strong>`;
    const original = registry.byId.get(idIn(page.collection, found.id));
    if (original && registry.unselected.has(original.id)) {
      return `<span id="${escapeHtml(original.id)}" title="This project does not select it">${name}</span> `;
    }
    return original
      ? `<a href="${escapeHtml(relativeUrl(url, original.url))}" data-requirement="${original.id}">${name}</a> `
      : `${name} `;
  }

  function resolve(segment: DraftSegment): Segment {
    if (typeof segment === 'string') return segment;
    if ('reference' in segment) {
      const reference = draft.references[segment.reference] as Reference;
      if (segment.slot === 'image') return image(reference, segment.alt, segment.attributes);
      if (segment.slot === 'link') return link(reference);
      const target = targets.link(reference, page);
      const marked = target?.page?.draft.markedTitles.find(({ title }) => title === target.label);
      return marked?.html ?? escapeHtml(target?.label ?? (reference.fragment || reference.path));
    }
    const requirement = requirements[segment.index]?.id;
    if (requirement === undefined) return plain(segment);
    if (segment.slot === 'open') return { slot: 'open', requirement, tag: segment.tag };
    return segment.slot === 'clause'
      ? { slot: 'clause', requirement, clause: segment.clause }
      : { slot: segment.slot, requirement };
  }

  const body = joinHtml(draft.body.map(resolve));
  if (unlinked[0]) {
    const names = [...new Set(unlinked.map(({ path }) => path))].slice(0, 5).join(', ');
    const hint = 'The site serves data files that lie with the documents. Link to any other by its web address.';
    diagnostics.push(
      warning('lost-markup', `Links to files that are not part of the site lead nowhere: ${names}.`, hint, unlinked[0]),
    );
  }
  const outline = draft.outline.flatMap((entry): OutlineEntry | [] => {
    if (typeof entry !== 'number') return entry;
    const requirement = requirements[entry]?.id;
    return requirement === undefined ? [] : { kind: 'requirement', requirement };
  });
  const markedTitles = draft.markedTitles.flatMap(({ of, ...marked }) => {
    const anchor = typeof of === 'number' ? requirements[of]?.id : of;
    return anchor === undefined ? [] : { anchor, ...marked };
  });
  const { file, title, titleAnchor, order, sources } = draft;
  return {
    file,
    kind,
    ...(page.collection.standard !== undefined && { standard: page.collection.standard }),
    url,
    title,
    ...(titleAnchor !== undefined && { titleAnchor }),
    ...(order !== undefined && { order }),
    body,
    outline,
    ...(markedTitles.length > 0 && { markedTitles }),
    requirements: requirements.filter((requirement) => requirement !== undefined),
    includes: Object.keys(sources).filter((source) => source !== file),
    assets: [...assets],
  };
}
