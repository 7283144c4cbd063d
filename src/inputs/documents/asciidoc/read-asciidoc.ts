import path from 'node:path';
import { type AbstractBlock, Extensions, load, LoggerManager, MemoryLogger } from '@asciidoctor/core';
import { type Diagnostic, problem, warning } from '../../../model/diagnostic.ts';
import type { Folder } from '../../../platform/folder.ts';
import type { SourceLine } from '../draft.ts';
import { LIMITS } from '../limits.ts';
import type { WrittenBlock } from '../marker.ts';
import { type Component, componentOf } from './antora.ts';
import { SpecConverter } from './converter.ts';
import './indented-tables.ts';
import { Includes, PROJECT_FOLDER, type IncludeReader } from './includes.ts';
import { labelsOf } from './labels.ts';
import { ATTRIBUTE_CUT, ATTRIBUTE_TOO_LONG } from './long-attributes.ts';

/** The site has its own navigation, icons and highlighting. */
const LOCKED = {
  'toc!': '',
  'sectanchors!': '',
  'sectlinks!': '',
  'data-uri!': '',
  'cellbgcolor!': '',
  'nofootnotes!': '',
  showtitle: '',
  outfilesuffix: '.html',
  ...ATTRIBUTE_CUT,
};

/** The time of the run would make a requirement stale every day, and a cached page differ from a fresh one. */
const CLOCK = /^(?:doc|local)(?:date|time|datetime|year)$/;

/** Faults of style that a document read on its own, or as it was meant for another tool, is bound to have. */
const HARMLESS = /out of sequence|level 0 sections|already in use|do not support nested|invalid part|list item index/;

/** What a spec's own build passes in. `true` sets one with no value, and `false` unsets it. */
export type Attributes = Record<string, string | boolean>;

const asOption = ([name, value]: [string, string | boolean]) =>
  value === false ? [`${name}!`, ''] : [name, value === true ? '' : value];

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

/** Registers processors, as Asciidoctor's own command line and Antora have it. */
export type Extension = (this: object, registry: object, context: object) => unknown;

async function registryOf(includes: Includes, extensions: Extension[]) {
  const registry = Extensions.create();
  for (const register of extensions) await register.call(registry, registry, {});
  registry.includeProcessor(function (this: { handles(test: () => boolean): void; process(run: unknown): void }) {
    this.handles(() => true);
    this.process((_: unknown, reader: IncludeReader, target: string, attributes: Record<string, string>) =>
      includes.include(reader, target, attributes),
    );
  });
  return registry;
}

function diagnosticsOf(logger: MemoryLogger, file: string, includes: Includes): Diagnostic[] {
  return logger.getMessages().flatMap(({ severity, text, sourceLocation }) => {
    if (!['WARN', 'ERROR', 'FATAL'].includes(severity) || HARMLESS.test(text)) return [];
    const at = sourceLocation ? includes.placeOf(sourceLocation) : { file };
    if (text.startsWith(ATTRIBUTE_TOO_LONG)) {
      const name = text.slice(ATTRIBUTE_TOO_LONG.length);
      const message = `The value of the attribute "${name}" is over the limit of ${LIMITS.attributeSize.toLocaleString('en')} bytes.`;
      const set = includes.taken.findLast((line) => line.text.toLowerCase().startsWith(`:${name}:`));
      return problem('markup-limit', message, 'Put the text in a file, and include that.', set ?? at);
    }
    const unclosed = /unterminated (\w+ block|preprocessor conditional)/.exec(text)?.[1];
    const hint = 'End it with the line that opens it, or a conditional with endif::[].';
    if (unclosed) return problem('unclosed-block', `This ${unclosed} is never closed.`, hint, at);
    if (text.startsWith('include dropped'))
      return problem('missing-include', `Asciidoctor: ${text}`, 'Define the attribute before this line.', at);
    return warning('asciidoc-fault', `Asciidoctor: ${text}`, 'The page may not show what you meant.', at);
  });
}

function asWritten(block: AbstractBlock, includes: Includes): WrittenBlock {
  const named = Object.entries(block.attributes as object).filter(
    ([name, value]) => typeof value === 'string' && !/^\d+$/.test(name),
  );
  return { attributes: Object.fromEntries(named), at: includes.placeOf(block.sourceLocation ?? { lineno: 1 }) };
}

async function readAlone(
  folder: Folder,
  file: string,
  source: string,
  own: Attributes = {},
  extensions: Extension[] = [],
): Promise<AsciidocReading> {
  const includes = new Includes(folder, file, source);
  const { component, attributes } = await componentOf(file, (name) => includes.read(name));
  includes.component = component;
  const given = { ...attributes, ...own };
  const [logger, outerLogger] = [new MemoryLogger(), LoggerManager.logger];
  LoggerManager.logger = logger;
  try {
    // In secure mode Asciidoctor itself reads no file and no URL.
    const document = await load(source, {
      safe: 'secure',
      parse: false,
      sourcemap: true,
      converter: SpecConverter,
      attributes: { ...Object.fromEntries(Object.entries(given).map(asOption)), ...LOCKED },
      ...((extensions.length > 0 || source.includes('include::')) && {
        extension_registry: await registryOf(includes, extensions),
      }),
    });
    const { dir, name, ext } = path.posix.parse(file);
    Object.assign(document.attributes, {
      docdir: path.posix.join(PROJECT_FOLDER, dir),
      docname: name,
      docfilesuffix: ext,
    });
    for (const name of Object.keys(document.attributes)) {
      if (CLOCK.test(name) && !(name in given)) Reflect.deleteProperty(document.attributes, name);
    }
    includes.follow(document.reader as unknown as IncludeReader);
    await document.parse();
    const html = String(await document.convert());
    const { requirements, traced } = document.converter as SpecConverter;
    const order = parseFloat(String(document.getAttribute('order')));
    return {
      html,
      requirements: requirements.map((block) => ({ id: block.id ?? '', ...asWritten(block, includes) })),
      traced: traced.map((block) => asWritten(block, includes)),
      ...(Number.isFinite(order) && { order }),
      component,
      diagnostics: [...includes.diagnostics, ...diagnosticsOf(logger, file, includes)],
      labels: await labelsOf(document),
      taken: includes.taken,
      files: [...includes.files],
      sources: Object.fromEntries([...includes.sources].map(([name, { fingerprint }]) => [name, fingerprint])),
    };
  } finally {
    LoggerManager.logger = outerLogger;
  }
}

let lastReading: Promise<unknown> = Promise.resolve();

/** Asciidoctor's logger is global, so documents take turns. `extensions` are the project's code, given only in a sandbox. */
export const readAsciidoc: typeof readAlone = (...request) => {
  const reading = lastReading.then(() => readAlone(...request));
  lastReading = reading.catch(() => undefined);
  return reading;
};
