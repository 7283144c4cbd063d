import { CONFIG_FILE } from '../../../model/config.ts';
import type { Proof } from '../../../model/proof.ts';
import type { Overlay } from '../../../model/worker-protocol.ts';
import { standardHolding } from '../../../model/standard.ts';
import { sha256 } from '../../../platform/project-files.ts';
import { asProjectPaths, proofDataOf } from '../../runner/check-files.ts';
import type { LoadReply, WorkerSettings } from '../../runner/worker-process.ts';
import { sortedKeys } from '../../../model/sign-off-record.ts';
import { oneCallPerLine } from './call-lines.ts';
import { fromLoad, fromReading, type Named } from './declarations.ts';
import { splitCheckFile } from './file-parts.ts';
import { dataPart, openModules, type Part } from './modules.ts';
import type { Node } from './syntax.ts';

/** The check files and proof files of the base, or of the working tree. */
export interface Side {
  /** The check files to compare, with the targets that each runs for. */
  files: Map<string, string[]>;
  /** Its own targets and parameters, and the rest as the working tree has it. */
  settings: WorkerSettings;
  isProof(file: string): boolean;
  isCheckFile(file: string): boolean;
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
  /** The schemas, and the files under `proofs`, whose paths its code spells out. */
  spelt: string[];
  controls: string[];
}

export type Load = (side: Side, overlay: Overlay) => Promise<Map<string, LoadReply>>;

const SPELT_PATH = /(\bschema['"]?\s*:\s*)?['"`]([^'"`\s$]+\.\w+)['"`]/g;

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
      const own = split?.(calls, written) ?? [unparsed];
      const imports = own.flatMap((part) => [...part.imports]);
      let helpers = modules.helpers(imports, file);
      if (!reply?.links || [...own, ...helpers].some((part) => part.computesImports))
        helpers = modules.helpers([...imports, ...unnamed], file);
      const code = [...own, ...helpers].map(({ imports, computesImports, ...part }) => part);

      return (targets.length > 0 ? targets : [undefined]).map((target): CodeProof => {
        const params = target === undefined ? {} : (side.settings.targets[target] ?? {});
        const declared = standardHolding(side.settings.standards ?? [], file)?.params ?? side.settings.params ?? {};
        const given = [params, declared].filter((one) => Object.keys(one).length > 0);
        const parts = [...code, ...given.map(paramsPart)];
        const line = (written ?? calls[0])?.callee.loc.end.line ?? 1;
        return {
          requirements,
          name,
          file,
          line,
          ...(target !== undefined && { target }),
          fingerprint: fingerprintOf(file, parts),
          parts,
          spelt: speltFiles(code, side.isProof),
          controls: proofDataOf(options),
        };
      });
    });
  });
}

/** A run that ends early may not come to them. Only its own call counts, since the rest may serve other checks. */
function speltFiles(parts: Part[], isProof: Side['isProof']): string[] {
  const text = parts.find(({ own }) => own)?.text ?? '';
  return [...text.matchAll(SPELT_PATH)].flatMap(([, schema, file = '']) =>
    asProjectPaths(file).filter((one) => schema !== undefined || (isProof(one) && !one.includes('*'))),
  );
}

function paramsPart(params: object): Part {
  const text = `params: ${JSON.stringify(params, sortedKeys, 2)}`;
  return { file: CONFIG_FILE, own: false, text, fingerprint: sha256(text) };
}
