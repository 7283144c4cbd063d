import type { Location } from 'vscode-languageserver';
import { checkGlobs, CONFIG_FILE } from '../../../model/config.ts';
import { fullId, standardHolding } from '../../../model/standard.ts';

import type { Requirement } from '../../../model/requirement.ts';
import { checksBroughtBy, DOCUMENT_EXTENSION, isMarkdown, type Project, takesIn } from '../../../commands/editing.ts';
import { type EditorFiles, lineSpan, rangeOf } from './files.ts';
import { scanCheck } from './mentions/in-check.ts';
import { mentionsInConfig } from './mentions/in-config.ts';
import { mentionsInDocument } from './mentions/in-document.ts';
import { mentionsInSource } from './mentions/in-source.ts';
import { type Mention, type MentionScan, type Span, spansOfWord } from './mentions/mention.ts';

type Kind = 'config' | 'document' | 'check' | 'source';

/** What outlasts an edit to a buffer. */
export interface ViewMemory {
  find(patterns: string[]): string[];
  scans: Map<string, { text: string; kinds: string; scan: MentionScan }>;
}

const ID_OPENING = /\bid=["']?|#|\[\[|\br\[\s*/g;
const SCRIPT = /\.[cm]?[jt]sx?$/;

const SCANNERS: Record<Kind, (file: string, text: string) => Partial<MentionScan>> = {
  config: (_, text) => ({ mentions: mentionsInConfig(text) }),
  document: (file, text) => ({ mentions: mentionsInDocument(text, isMarkdown(file) ? 'markdown' : 'asciidoc') }),
  // A helper beside the checks may have a function of its own by that name.
  check: (_, text) =>
    /['"]upheld['"]/.test(text) || !/\b(function|const|let) check\b/.test(text) ? scanCheck(text) : {},
  source: (file, text) => ({ mentions: mentionsInSource(file, text) }),
};

/** One reading of the project, with the places in its files where requirements are named. */
export class View {
  readonly project: Project;
  readonly files: EditorFiles;
  readonly byId: Map<string, Requirement>;
  readonly #memory: ViewMemory;
  readonly #ofKind: Record<Kind, Set<string>>;

  constructor(project: Project, files: EditorFiles, memory: ViewMemory) {
    const { config, documents, requirements } = project;
    const matching = (patterns: string[]) =>
      patterns.length > 0
        ? [...memory.find(patterns), ...[...files.open.keys()].filter((file) => takesIn(patterns, file))]
        : [];
    const checks = [...checkGlobs(config), config.proofs];
    const brought = Object.values(config.standards).flatMap((standard) => checksBroughtBy(project.root, standard));
    const read = documents.flatMap(({ file, includes }) => [file, ...includes]);
    this.project = project;
    this.files = files;
    this.byId = new Map(requirements.map((requirement) => [requirement.id, requirement]));
    this.#memory = memory;
    this.#ofKind = {
      config: new Set([CONFIG_FILE]),
      document: new Set([...read, ...matching(config.spec)].filter((file) => DOCUMENT_EXTENSION.test(file))),
      check: new Set([...checks.flatMap(matching), ...brought].filter((file) => SCRIPT.test(file))),
      source: new Set(matching(config.sources)),
    };
  }

  filesOf(...kinds: Kind[]): string[] {
    return [...new Set(kinds.flatMap((kind) => [...this.#ofKind[kind]]))];
  }

  /** The checks of a standard name its requirements without their prefix. */
  #fullId(file: string, id: string): string {
    const standards = Object.entries(this.project.config.standards).map(([name, standard]) => ({ ...standard, name }));
    const { name = '', brought } = (this.#ofKind.check.has(file) && standardHolding(standards, file)) || {};
    return brought ? fullId(name, brought.standards, id) : id;
  }

  /** All but the markers, which only the parsers know. */
  scan(file: string): MentionScan {
    const kinds = (Object.keys(SCANNERS) as Kind[]).filter((kind) => this.#ofKind[kind].has(file));
    const text = kinds.length > 0 ? this.files.text(file).getText() : '';
    const known = this.#memory.scans.get(file);
    if (known?.text === text && known.kinds === kinds.join()) return known.scan;
    const parts = kinds.map((kind) => SCANNERS[kind](file, text));
    const scan = {
      mentions: parts.flatMap((one) => one.mentions ?? []).map((one) => ({ ...one, id: this.#fullId(file, one.id) })),
      quotes: parts
        .flatMap((one) => one.quotes ?? [])
        .map((one) => ({ ...one, ids: one.ids.map((id) => this.#fullId(file, id)) })),
    };
    this.#memory.scans.set(file, { text, kinds: kinds.join(), scan });
    return scan;
  }

  requirementsIn(file: string): Requirement[] {
    return this.project.requirements.filter((requirement) => requirement.file === file);
  }

  /** Where its ID is written, or else its whole line. */
  markerOf({ id, marker, standard, file, line }: Requirement): Mention {
    const { content, ...whole } = lineSpan(this.files.text(file), line);
    const written = marker ?? (standard ? id.slice(standard.length + 1) : id);
    // The same word may also stand in the title or in another attribute.
    const given = [...content.matchAll(ID_OPENING)]
      .map((found) => ({ start: found.index + found[0].length, end: found.index + found[0].length + written.length }))
      .find(
        ({ start, end }) =>
          content.slice(start, end).normalize('NFC') === written && !/^[\p{L}\p{N}]/u.test(content.slice(end)),
      );
    const span = given ?? spansOfWord(content, written)[0];
    return { id, role: 'marker', ...(span ? { start: whole.start + span.start, end: whole.start + span.end } : whole) };
  }

  mentionsIn(file: string): Mention[] {
    return [...this.scan(file).mentions, ...this.requirementsIn(file).map((one) => this.markerOf(one))];
  }

  /** Every mention but the marker. A standard names its own requirements without their prefix, so it is left out. */
  usesOf(id: string): (Mention & { file: string })[] {
    const imported = new Set(this.project.requirements.flatMap(({ standard, file }) => (standard ? file : [])));
    return this.filesOf('document', 'check', 'source', 'config')
      .filter((file) => !imported.has(file))
      .flatMap((file) =>
        this.scan(file).mentions.flatMap((one) => (one.id === id && one.role !== 'unfinished' ? { ...one, file } : [])),
      );
  }

  locationOf(file: string, span: Span): Location {
    return { uri: this.files.uriOf(file), range: rangeOf(this.files.text(file), span) };
  }
}
