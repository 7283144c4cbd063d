import { parseAllDocuments } from 'yaml';
import { attempt } from '../../../model/attempt.ts';
import { sha256 } from '../../../platform/project-files.ts';
import { memoize } from '../../../model/memoize.ts';
import type { Proof } from '../../../model/proof.ts';
import type { Links } from '../../../model/worker-protocol.ts';
import { reachable } from '../../../verdict/case/family.ts';
import { normalForm, type Substitute } from './normal-form.ts';
import { type Node, parseModule, textOf } from './syntax.ts';

export type Part = Proof['parts'][number];

/** A part, with what its code imports. */
export interface CodePart extends Part {
  imports: Set<string>;
  /** It imports by a name that only a run can tell. */
  computesImports: boolean;
}

export type Modules = ReturnType<typeof openModules>;

export const isModuleFile = (file: string): boolean => /\.([cm]?[jt]s|tsx|json)$/.test(file);

/** JSON has no big integers. It would write `.inf` and `.nan` as null, and any `!!set` or `!!omap` as `{}`. */
function spellOut(_: string, value: unknown): unknown {
  if (value instanceof Set || value instanceof Map) return [...value];
  return typeof value === 'bigint' || (typeof value === 'number' && !Number.isFinite(value)) ? `${value}n` : value;
}

function dataForm(file: string, text: string): string {
  if (/\.json$/i.test(file)) return text.replace(/("(?:[^"\\]+|\\.)*")|\s+/g, '$1');
  const program = isModuleFile(file) ? parseModule(file, text) : undefined;
  if (program) return normalForm(program, () => undefined);
  if (!/\.ya?ml$/i.test(file)) return text;
  const documents = attempt(() => parseAllDocuments(text, { intAsBigInt: true, logLevel: 'silent' }));
  // An unknown tag gives a warning, and is not part of the value.
  if (!documents || documents.some(({ errors, warnings }) => errors.length + warnings.length > 0)) return text;
  const values = () => documents.map((document) => document.toJS());
  return attempt(() => JSON.stringify(values(), spellOut)) ?? text;
}

export const dataPart = (file: string, content: string | Buffer): Part =>
  typeof content === 'string'
    ? { file, own: false, text: content, fingerprint: sha256(dataForm(file, content)) }
    : { file, own: false, text: `(${content.length} bytes, SHA-256 ${sha256(content)})`, fingerprint: sha256(content) };

/** The modules of one side of a change, each parsed once. `links` is filled in once a worker has resolved them. */
export function openModules(read: (file: string) => string | Buffer | undefined, isProof: (file: string) => boolean) {
  const links: Links = {};
  const get = memoize((file: string) => {
    const text = read(file)?.toString();
    if (text === undefined) return undefined;
    return { text, program: file.endsWith('.json') ? undefined : parseModule(file, text) };
  });

  function linkOf(file: string, specifier: string | undefined): string | undefined {
    const own = links[file] ?? {};
    return specifier !== undefined && Object.hasOwn(own, specifier) ? own[specifier] : undefined;
  }

  /** An import counts by the file that it leads to, so that it reads the same from any folder. */
  function codePart(file: string, text: string, formWith: (substitute: Substitute) => string): CodePart {
    const part = { file, own: false, text, imports: new Set<string>(), computesImports: false };
    const form = formWith((node) => {
      const callee = node.callee as Node | undefined;
      if (callee?.type === 'Import' || callee?.name === 'require')
        part.computesImports ||= textOf(node.arguments[0]) === undefined;
      const target = linkOf(file, textOf(node));
      if (target) part.imports.add(target);
      return target && `module(${JSON.stringify(target)})`;
    });
    return { ...part, fingerprint: sha256(form) };
  }

  const wholePart = memoize((file: string): CodePart | undefined => {
    const { text, program } = get(file) ?? {};
    if (text === undefined) return undefined;
    if (program) return codePart(file, text, (substitute) => normalForm(program, substitute));
    return { ...dataPart(file, text), imports: new Set(), computesImports: false };
  });

  return {
    links,
    get,
    codePart,
    /** The proof files among these and all that they lead to, also by way of evidence. */
    helpers(imports: Iterable<string>, checkFile: string): CodePart[] {
      const reached = reachable(imports, (file) => (file === checkFile ? [] : Object.values(links[file] ?? {})));
      reached.delete(checkFile);
      return [...reached]
        .filter(isProof)
        .sort()
        .flatMap((file) => wholePart(file) ?? []);
    },
  };
}
