import type { Diagnostic } from '../../model/diagnostic.ts';
import type { MarkedTitle, OutlineEntry, Segment } from '../../model/document.ts';
import type { Requirement } from '../../model/requirement.ts';
import type { Component } from './asciidoc/antora.ts';

export interface Located {
  file: string;
  line: number;
}

export interface SourceLine extends Located {
  text: string;
}

/** A link or an image whose target is in the project. */
export interface Reference extends Located {
  path: string;
  fragment: string;
  /** From the question mark on, or empty. */
  query?: string | undefined;
  /** The index of the requirement that holds it. */
  within?: number;
}

/** Numbers are indexes into the draft's `requirements` and `references`. */
export type DraftSegment =
  | string
  | { slot: 'open'; index: number; tag: Extract<Segment, { slot: 'open' }>['tag'] }
  | { slot: 'header' | 'footer'; index: number }
  | { slot: 'clause'; index: number; clause: number }
  | { slot: 'link' | 'label'; reference: number }
  | { slot: 'image'; reference: number; alt: string; attributes: string };

export type DraftRequirement = Omit<Requirement, 'url' | 'document' | 'references' | 'context'> & {
  /** Its innermost section, as an index into the draft's `sections`. */
  section: number;
};

interface Section {
  title: string;
  /** Its prose outside requirements and subsections. */
  text: string;
  parent?: number | undefined;
}

/** All that follows from one file and its includes. It knows no other document, so it can be cached. */
export interface Draft {
  file: string;
  /** A fingerprint of every file that was read, this one included. */
  sources: Record<string, string>;
  /** The included files that became part of the text, not of a listing. */
  embedded: string[];
  title: string;
  titleAnchor?: string;
  order?: number;
  component?: Component | undefined;
  body: DraftSegment[];
  /** A number is a requirement's index. */
  outline: (Extract<OutlineEntry, { kind: 'heading' }> | number)[];
  anchors: string[];
  /** What a link without a text calls an anchor that is no heading's. */
  labels: [anchor: string, label: string][];
  /** `of` is a requirement's index, or a heading's anchor. */
  markedTitles: (Omit<MarkedTitle, 'anchor'> & { of: number | string })[];
  requirements: DraftRequirement[];
  sections: Section[];
  references: Reference[];
  unmarked: SourceLine[];
  /** Marker lines of its files that conditionals and partial includes took, and those that they left out. */
  taken: Located[];
  leftOut: Located[];
  /** The headers of its tables, where a convention names columns. */
  columns?: string[];
  /** The names of the parameters that it uses or declares. */
  parameters?: string[];
  /** Faults in markers, which matter less outside the spec. */
  markerFaults: Diagnostic[];
  diagnostics: Diagnostic[];
}

export const emptyDraft = (file: string): Draft => ({
  file,
  sources: {},
  embedded: [],
  title: file,
  body: [],
  outline: [],
  anchors: [],
  labels: [],
  markedTitles: [],
  requirements: [],
  sections: [],
  references: [],
  unmarked: [],
  taken: [],
  leftOut: [],
  markerFaults: [],
  diagnostics: [],
});
