import { type Diagnostic, formatPlace, problem, warning } from '../../../model/diagnostic.ts';
import type { Passage, Requirement } from '../../../model/requirement.ts';
import { idIn } from '../collections.ts';
import type { Draft, DraftRequirement } from '../draft.ts';
import type { PlacedDraft } from './pages.ts';

export interface Registry {
  /** In the order of the pages. */
  byId: Map<string, Requirement>;
  /** Holds only the occurrences that count: not a repeat, nor a marker in the manual. */
  byDraft: Map<DraftRequirement, Requirement>;
  /** The IDs that a `select` leaves out. A link may still lead to their text. */
  unselected: Set<string>;
}

export const encodeFragment = (id: string): string =>
  /^[\w.:/-]*$/.test(id) ? id : encodeURI(id).replace(/[#&']/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);

function duplicate(first: Requirement, second: DraftRequirement, page: string): Diagnostic {
  const [one, other] = [formatPlace(first), formatPlace(second)];
  if (one === other && first.hash !== second.hash && first.document !== page) {
    const message = `"${second.id}" reads differently in ${first.document} and in ${page}, which both include it.`;
    return problem('duplicate-id', message, 'Give its attributes the same values in both, or include it once.', second);
  }
  const message = `The ID "${first.id}" at ${other} is already used at ${one}.`;
  return problem('duplicate-id', message, 'Rename one of them.', second);
}

function caseOnly(first: Requirement, second: Requirement): Diagnostic {
  const message = `"${second.id}" differs only in case from "${first.id}" at ${formatPlace(first)}.`;
  return warning('case-only-id', message, 'They are two requirements, so write each ID with its exact case.', second);
}

/** For each section, its own passage and those around it. */
function contextsOf({ file, sections }: Draft): Passage[][] {
  const contexts: Passage[][] = [];
  for (const { title, text, parent = -1 } of sections) {
    const around = contexts[parent] ?? [];
    contexts.push([{ path: around[0] ? [...around[0].path, title] : [file], text }, ...around]);
  }
  return contexts;
}

export function registerRequirements(pages: PlacedDraft[], diagnostics: Diagnostic[]): Registry {
  const registry: Registry = { byId: new Map(), byDraft: new Map(), unselected: new Set() };
  const byFoldedId = new Map<string, Requirement>();
  const isRepeat = (first: Requirement | undefined, { file, line, hash }: DraftRequirement) =>
    first?.file === file && first.line === line && first.hash === hash;

  for (const { draft, url, collection } of pages.filter(({ kind }) => kind === 'spec')) {
    const contexts = contextsOf(draft);
    const { standard } = collection;
    const full = (id: string) => idIn(collection, id);
    for (const found of draft.requirements) {
      const id = full(found.id);
      const first = registry.byId.get(id);
      if (first) {
        if (!isRepeat(first, found)) diagnostics.push(duplicate(first, found, draft.file));
        continue;
      }
      const { section, ...own } = found;
      // Not a spread, which would give each of very many objects a hidden class of its own.
      const requirement: Requirement = Object.assign(
        {},
        own,
        { url: `${url}#${encodeFragment(id)}`, document: draft.file, references: [], context: contexts[section] ?? [] },
        standard !== undefined && { id, standard, was: own.was.map(full), refines: own.refines.map(full) },
      );
      const twin = byFoldedId.get(id.toLowerCase());
      if (twin) diagnostics.push(caseOnly(twin, requirement));
      else byFoldedId.set(id.toLowerCase(), requirement);
      registry.byId.set(id, requirement);
      registry.byDraft.set(found, requirement);
    }
  }
  for (const found of pages.flatMap(({ kind, draft }) => (kind === 'docs' ? draft.requirements : []))) {
    if (isRepeat(registry.byId.get(found.id), found)) continue;
    const message = `"${found.id}" is marked in a file under \`docs\`, so it is not read as a requirement.`;
    diagnostics.push(
      warning('marker-in-docs', message, 'Move it into the spec, or add this file to `spec` in the config.', found),
    );
  }
  return registry;
}

export function leaveOut(registry: Registry, unselected: Set<string>): void {
  registry.unselected = unselected;
  for (const [found, requirement] of registry.byDraft) {
    if (unselected.has(requirement.id)) registry.byDraft.delete(found);
    else requirement.refines = requirement.refines.filter((id) => !unselected.has(id));
  }
}

/** An adopted spec may cover items that are kept elsewhere. Its links to those are dropped, each with a warning. */
export function dropForeignParents({ byId }: Registry): Diagnostic[] {
  const adopted = [...byId.values()].filter(({ marker, standard }) => (marker ?? standard) !== undefined);
  return adopted.flatMap((requirement) => {
    const foreign = requirement.refines.filter((id) => !byId.has(id));
    requirement.refines = requirement.refines.filter((id) => !foreign.includes(id));
    const hint = 'Correct the ID, or add the file that holds it to `spec` in the config.';
    return foreign.map((id) =>
      warning('unknown-parent', `${requirement.id} covers "${id}", but no requirement has that ID.`, hint, requirement),
    );
  });
}

/** Markers that a conditional or a partial include kept off every page. */
export function leftOutMarkers(pages: PlacedDraft[]): Diagnostic[] {
  const drafts = pages.filter(({ kind }) => kind === 'spec').map(({ draft }) => draft);
  const leftOut = drafts.flatMap((draft) => draft.leftOut);
  if (leftOut.length === 0) return [];
  const taken = new Set(drafts.flatMap((draft) => [...draft.taken, ...draft.requirements]).map(formatPlace));
  const message = 'A conditional, a partial include or an unclosed fence leaves this requirement out of the spec.';
  const hint = 'If it should count, set the attribute, include its lines or close the fence.';
  return leftOut
    .filter((at) => !taken.has(formatPlace(at)))
    .map((at) => warning('requirement-left-out', message, hint, at));
}
