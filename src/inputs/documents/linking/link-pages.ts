import type { Diagnostic } from '../../../model/diagnostic.ts';
import type { Document } from '../../../model/document.ts';
import { type Folder, readOnce } from '../../../platform/folder.ts';
import type { Draft } from '../draft.ts';
import { linkPage } from './link-page.ts';
import type { PlacedDraft } from './pages.ts';
import type { Registry } from './requirements.ts';
import type { Targets } from './targets.ts';

/** With more, looking for them costs as much as linking. */
const MOST_CHANGED_NAMES = 20;

interface Linked {
  document: Document;
  isSound: boolean;
}

const namesOf = (draft: Draft) => new Set([...draft.anchors, ...draft.requirements.map(({ id }) => id)]);
const filesOf = (drafts: Draft[]) => drafts.flatMap(({ file, embedded }) => [file, ...embedded]).join('\n');

/** The anchors and IDs that have come or gone; undefined where any link may lead elsewhere. */
function changedNames(before: Draft[], after: Draft[]): string[] | undefined {
  if (before.length !== after.length || filesOf(before) !== filesOf(after)) return undefined;
  const names = after.flatMap((draft, index) => {
    if (draft === before[index]) return [];
    const [old, now] = [namesOf(before[index] as Draft), namesOf(draft)];
    return [...old, ...now].filter((name) => old.has(name) !== now.has(name));
  });
  return names.length <= MOST_CHANGED_NAMES ? names : undefined;
}

/**
 * Between an editor's keystrokes, a page with no dead link is linked again only if it names what changed.
 * Its document may then be out of date, which is harmless: an editor wants only the diagnostics.
 */
export function linkPages(
  folder: Folder,
  pages: PlacedDraft[],
  registry: Registry,
  targets: Targets,
  diagnostics: Diagnostic[],
) {
  const last = readOnce(folder, 'linked pages', () => ({ linked: new Map<Draft, Linked>() }));
  const changed = changedNames(
    [...last.linked.keys()],
    pages.map(({ draft }) => draft),
  );
  const isReached = ({ references }: Draft) =>
    changed?.some((name) => references.some(({ path, fragment }) => (fragment || path).includes(name))) ?? true;

  function link(page: PlacedDraft): Linked {
    const known = last.linked.get(page.draft);
    if (known?.isSound && !isReached(page.draft)) return known;
    const before = diagnostics.length;
    return { document: linkPage(page, registry, targets, diagnostics), isSound: diagnostics.length === before };
  }
  const linked = pages.map((page) => [page.draft, link(page)] as const);
  last.linked = new Map(linked);
  return linked.map(([, { document }]) => document);
}
