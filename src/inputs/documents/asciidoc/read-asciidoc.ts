import type { AbstractBlock } from '@asciidoctor/core';
import type { Diagnostic } from '../../../model/diagnostic.ts';
import type { Folder } from '../../../platform/folder.ts';
import type { SourceLine } from '../draft.ts';
import type { WrittenBlock } from '../marker.ts';
import { type Component, componentOf } from './antora.ts';
import { type Attributes, convert, type Extension } from './convert.ts';
import { Includes } from './includes.ts';

/** All that Asciidoctor gives, as plain data, since it may come from a sandbox. */
export interface AsciidocReading {
  html: string;
  /** By ticket number. */
  requirements: (WrittenBlock & { id: string })[];
  traced: WrittenBlock[];
  order?: number;
  component?: Component | undefined;
  /** The lines that the parser took, in order. */
  taken: SourceLine[];
  /** All lines of each file that was read. */
  files: [string, SourceLine[]][];
  sources: Record<string, string>;
  /** Each anchor that has a label, and that label as HTML. */
  labels: [string, string][];
  diagnostics: Diagnostic[];
}

/** `extensions` are the project's code, and are given only in a sandbox. */
export async function readAsciidoc(
  folder: Folder,
  file: string,
  source: string,
  given: Attributes = {},
  extensions: Extension[] = [],
): Promise<AsciidocReading> {
  const includes = new Includes(folder, file, source);
  const { component, attributes } = await componentOf(file, (name) => includes.read(name));
  includes.component = component;
  const { html, requirements, traced, order, labels, diagnostics } = await convert(
    file,
    source,
    includes,
    { ...attributes, ...given },
    extensions,
  );
  function asWritten(block: AbstractBlock): WrittenBlock {
    const named = Object.entries(block.attributes as object).filter(
      ([name, value]) => typeof value === 'string' && !/^\d+$/.test(name),
    );
    return { attributes: Object.fromEntries(named), at: includes.placeOf(block.sourceLocation ?? { lineno: 1 }) };
  }
  return {
    html,
    requirements: requirements.map((block) => ({ id: block.id ?? '', ...asWritten(block) })),
    traced: traced.map(asWritten),
    ...(Number.isFinite(order) && { order }),
    component,
    labels,
    taken: includes.taken,
    files: [...includes.files],
    sources: Object.fromEntries([...includes.sources].map(([name, { fingerprint }]) => [name, fingerprint])),
    diagnostics: [...includes.diagnostics, ...diagnostics],
  };
}
