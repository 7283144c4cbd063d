import { findFiles } from '../files/project-files.ts';
import type { Config } from '../model/config.ts';
import { type Diagnostic, problem, warning } from '../model/diagnostic.ts';
import type { Document } from '../model/document.ts';
import type { Requirement } from '../model/requirement.ts';
import { conventionFault } from './conventions/names.ts';
import type { SourceLine } from './draft.ts';
import { type DocumentMemory, loadDrafts } from './drafts/load-drafts.ts';
import { linkPage } from './linking/link-page.ts';
import { type Page, pagesOf } from './linking/pages.ts';
import { dropForeignParents, leftOutMarkers, registerRequirements } from './linking/requirements.ts';
import { Targets } from './linking/targets.ts';
import { DOCUMENT_EXTENSION, withoutAliases } from './source.ts';
import { tryConventions } from './try-conventions.ts';

export type { DocumentMemory };

export interface LoadedDocuments {
  documents: Document[];
  requirements: Requirement[];
  diagnostics: Diagnostic[];
  /** Clauses of the spec that belong to no requirement. */
  unmarked: SourceLine[];
}

const OTHER_PROSE = /\.(rst|txt|tex|docx?|odt|sdoc|org)$/i;

export const createDocumentMemory = (): DocumentMemory => ({ drafts: new Map() });

/** A file that two pages include would say everything twice. */
const distinct = <Item>(items: Item[]): Item[] => [
  ...new Map(items.map((item) => [JSON.stringify(item), item])).values(),
];

const byPlace = (one: Diagnostic, other: Diagnostic) =>
  one.file === other.file ? (one.line ?? 0) - (other.line ?? 0) : (one.file ?? '') < (other.file ?? '') ? -1 : 1;

const faultsOf = ({ kind, draft }: Page): Diagnostic[] => [
  ...draft.diagnostics,
  ...draft.markerFaults.map((fault): Diagnostic => (kind === 'docs' ? { ...fault, severity: 'warning' } : fault)),
];

function unreadFormats(matched: string[], pages: Page[]): Diagnostic[] {
  const included = new Set(pages.flatMap(({ draft }) => draft.embedded));
  const hint = 'Convert it to AsciiDoc or Markdown, or exclude it with a leading ! in the config.';
  return matched
    .filter((file) => OTHER_PROSE.test(file) && !included.has(file))
    .map((file) => warning('unknown-format', `${file} is in no format that Upheld reads.`, hint, { file }));
}

async function noRequirements(root: string, files: string[], patterns: string[]): Promise<Diagnostic> {
  if (files.length === 0) {
    const found = await (await import('./detect.ts')).detectSpecs(root);
    const by = found?.conventions.length ? `, by the convention "${found.conventions.join()}"` : '';
    const elsewhere = found ? ` There are some in ${found.spec.join(', ')}${by}.` : '';
    const message = `No requirements found: no document matches ${patterns.join(', ')}.${elsewhere}`;
    const hint = 'Run `upheld init`, or name the files with --spec or `spec` in upheld.yaml.';
    return problem('no-requirements', message, hint);
  }
  const none = `No requirements found in ${files.length === 1 ? files[0] : `${files.length} documents`}`;
  const [best] = await tryConventions(root, files);
  if (!best)
    return problem(
      'no-requirements',
      `${none}.`,
      'Mark one with r[the.id] in Markdown, or [role="requirement", id="the.id"] in AsciiDoc.',
    );
  const { convention, requirements } = best;
  const hint = `Pass --convention ${convention}, or add it to \`conventions\` in upheld.yaml.`;
  return problem('no-requirements', `${none}, but the convention "${convention}" finds ${requirements.length}.`, hint);
}

/** Reads the spec and the manual. Faults in them are collected, so that one run shows them all. */
export async function loadDocuments(
  root: string,
  config: Pick<Config, 'spec' | 'docs' | 'conventions'>,
  memory?: DocumentMemory,
): Promise<LoadedDocuments> {
  const diagnostics = config.conventions.flatMap((setting) => conventionFault(setting) ?? []);
  const conventions = [...new Set(config.conventions)].filter((setting) => !conventionFault(setting));
  const isDocument = (file: string) => DOCUMENT_EXTENSION.test(file);
  const matched = findFiles(root, config.spec);
  const spec = new Set(withoutAliases(root, matched.filter(isDocument)));
  const files = new Set([...spec, ...findFiles(root, config.docs).filter(isDocument)]);

  const pages = pagesOf(await loadDrafts(root, [...files], spec, conventions, memory), spec, diagnostics);
  const registry = registerRequirements(pages, diagnostics);
  const targets = new Targets(root, pages, registry);
  const documents = pages.map((page) => linkPage(page, registry, targets, diagnostics));
  const all = distinct([
    ...diagnostics,
    ...pages.flatMap(faultsOf),
    ...leftOutMarkers(pages),
    ...dropForeignParents(registry),
    ...unreadFormats(matched, pages),
  ]);
  all.sort(byPlace);
  if (registry.byId.size === 0) all.push(await noRequirements(root, [...spec], config.spec));
  return {
    documents,
    requirements: [...registry.byId.values()],
    diagnostics: all,
    unmarked: distinct(pages.flatMap(({ kind, draft }) => (kind === 'spec' ? draft.unmarked : []))),
  };
}
