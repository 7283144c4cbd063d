import { CONFIG_FILE } from '../../../model/config.ts';
import type { Proof } from '../../../model/proof.ts';
import type { Overlay, WorkerSetup } from '../../../model/worker-protocol.ts';
import { sha256 } from '../../../platform/project-files.ts';
import { asProjectPaths, proofDataOf } from '../../runner/check-files.ts';
import type { LoadReply } from '../../runner/worker-process.ts';
import { sortedKeys } from '../../../model/sign-off-record.ts';
import { oneCallPerLine } from './call-lines.ts';
import { fromLoad, fromReading, type Named } from './declarations.ts';
import { demandsOf } from './demands.ts';
import { holds, splitCheckFile } from './file-parts.ts';
import { dataPart, openModules, type Part } from './modules.ts';
import { type Node, statementsOf } from './syntax.ts';
import { createReader, type Reader } from './values.ts';

/** The check files and proof files of the base, or of the working tree. */
export interface Side {
  /** The check files to compare, with the targets that each runs for. */
  files: Map<string, string[]>;
  targets: WorkerSetup['targets'];
  isProof(file: string): boolean;
  read(file: string): string | Buffer | undefined;
  /** Makes files readable that are neither check files nor matched by `proofs`. */
  fetch(files: string[]): Promise<unknown>;
  /** The checks that a file is known to hold, should it not load. */
  known(file: string): Named[];
  /** What a file may import beyond the names that it spells out. */
  alsoImports(file: string): string[];
  overlay: Overlay;
}

/** A proof without its schemas and controls, which only a run can name in full. */
export interface CodeProof extends Proof {
  /** The files that it spells out. */
  schemas: string[];
  controls: string[];
}

export type Load = (side: Side, overlay: Overlay) => Promise<Map<string, LoadReply>>;

/** The check file's own name is left out, so that a check can move. */
export const fingerprintOf = (checkFile: string, parts: Part[]) =>
  sha256(JSON.stringify(parts.map(({ file, fingerprint }) => [file === checkFile ? '' : file, fingerprint])));

/** Loads a side's check files to learn what they declare and import, and reads each check's proof. */
export async function readProofs(side: Side, load: Load): Promise<CodeProof[]> {
  const modules = openModules(side.read, side.isProof);
  const files = [...side.files.keys()].map((file) => {
    const { text = '', program } = modules.get(file) ?? {};
    return {
      file,
      text,
      program,
      spread: program ? oneCallPerLine(text, program) : { text, callAt: new Map<number, Node>() },
    };
  });
  const spreadTexts = Object.fromEntries(files.map(({ file, spread }) => [file, spread.text]));
  const replies = await load(side, { ...side.overlay, modules: { ...side.overlay.modules, ...spreadTexts } });
  for (const { links } of replies.values()) Object.assign(modules.links, links);
  const readers = new Map<string | undefined, Reader>();

  return files.flatMap(({ file, text, program, spread }) => {
    const reply = replies.get(file);
    const declarations =
      reply?.type === 'loaded' ? fromLoad(reply.checks, spread.callAt) : fromReading(program, side.known(file));
    const allCalls = new Set(declarations.flatMap(({ calls }) => calls));
    const split = program && splitCheckFile(modules, file, text, program, allCalls);
    const unnamed = side.alsoImports(file).filter((other) => !reply?.links || !Object.hasOwn(reply.links, other));
    const unparsed = {
      ...dataPart(file, text),
      imports: new Set(Object.values(modules.links[file] ?? {})),
      computesImports: true,
    };
    const targets = side.files.get(file) ?? [];

    return declarations.flatMap(({ requirements, name, options, calls, written }) => {
      const { parts: own, outermost } = split?.(calls, written) ?? { parts: [unparsed] };
      const imports = own.flatMap((part) => [...part.imports]);
      let helpers = modules.helpers(imports, file);
      if (!reply?.links || [...own, ...helpers].some((part) => part.computesImports))
        helpers = modules.helpers([...imports, ...unnamed], file);
      const code = [...own, ...helpers].map(({ imports, computesImports, ...part }) => part);

      return (targets.length > 0 ? targets : [undefined]).map((target): CodeProof => {
        const params = target === undefined ? {} : (side.targets[target] ?? {});
        const reader = readers.get(target) ?? createReader(modules, params);
        readers.set(target, reader);
        const startsIn = (owner: string, nodes: Node[]) => nodes.map((node) => ({ node, scope: reader.topOf(owner) }));
        const wholly = (owner: string) =>
          startsIn(owner, [modules.get(owner)?.program ?? []].flat().flatMap(statementsOf));
        const starts = outermost
          ? startsIn(file, [outermost])
          : [file, ...helpers.map((part) => part.file)].flatMap(wholly);
        const { demands, schemas } = demandsOf(
          reader,
          starts,
          (node) => allCalls.has(node) && !calls.some((call) => holds(node, call)),
        );
        const parts = Object.keys(params).length > 0 ? [...code, paramsPart(params)] : code;
        const line = (written ?? calls[0])?.callee.loc.end.line ?? 1;
        const data = { schemas: schemas.flatMap(asProjectPaths), controls: proofDataOf(options) };
        return {
          requirements,
          name,
          file,
          line,
          ...(target !== undefined && { target }),
          fingerprint: fingerprintOf(file, parts),
          parts,
          demands,
          ...data,
        };
      });
    });
  });
}

function paramsPart(params: object): Part {
  const text = `params: ${JSON.stringify(params, sortedKeys, 2)}`;
  return { file: CONFIG_FILE, own: false, text, fingerprint: sha256(text) };
}
