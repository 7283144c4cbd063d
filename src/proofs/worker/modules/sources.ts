import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Jiti, JitiResolveOptions } from 'jiti';
import * as api from '../../../index.ts';
import { attempt } from '../../../model/attempt.ts';
import { memoize } from '../../../model/memoize.ts';
import type { Links, WorkerSetup } from '../../../model/worker-protocol.ts';
import { pathWithin } from '../../../platform/paths.ts';
import { ownCode } from '../stack.ts';
import { compile, type Compiled } from './compile.ts';
import { layOverlay } from './overlay.ts';
import { META_MODULE, withBabel } from './transpile.ts';

export const CODE_FILE = /\.([cm]?[jt]s|tsx)$/;

const SPELT_OUT = /^\.\.?\/[\w./-]+\.[cm]?ts$/;

/** `file` is set for the project's own files. */
export interface Resolved {
  absolute: string;
  file: string | undefined;
}

export type Sources = ReturnType<typeof openSources>;

/** A tsconfig often extends a package that is not installed where checks run. Then only its `paths` are lost. */
function jitiAt(root: string): Jiti {
  const { createJiti } = createRequire(import.meta.url)('./jiti.cjs') as typeof import('jiti');
  const [parent, tsconfig] = [path.join(root, 'upheld.yaml'), path.join(root, 'tsconfig.json')];
  const options = { moduleCache: false, fsCache: false, virtualModules: { upheld: api }, transform: withBabel };
  try {
    return createJiti(parent, { ...options, tsconfigPaths: existsSync(tsconfig) && tsconfig });
  } catch {
    return createJiti(parent, options);
  }
}

function remembered<T>(known: Map<string, T>, key: string, find: () => T): T {
  if (!known.has(key)) known.set(key, find());
  return known.get(key) as T;
}

/** Finds, reads and compiles the project's modules, each once in a worker's life. Nothing here runs one. */
export function openSources(setup: WorkerSetup) {
  const { root } = setup.view;
  const overlaid = new Map(Object.entries(setup.overlay?.modules ?? {}));
  const mirror = layOverlay(setup);
  // Most checks import no package, and jiti is a fifth of a worker's start.
  const jitiOf = memoize(jitiAt);
  const places = new Map<string, Resolved>();
  const compiled = new Map<string, Compiled>();

  function resolveIn(top: string, folder: string, specifier: string, awaits: boolean): string {
    // pnpm puts what a package depends on beside its real folder.
    const given = path.join(top, folder);
    const from = folder.includes('node_modules') && existsSync(given) ? realpathSync(given) : given;
    const spelt = path.join(from, specifier);
    if (SPELT_OUT.test(specifier) && statSync(spelt, { throwIfNoEntry: false })?.isFile()) return realpathSync(spelt);
    const finder = jitiOf(top);
    const options = { parentURL: path.join(from, '_.js'), paths: [from] } as JitiResolveOptions & { paths: string[] };
    const found = awaits ? finder.esmResolve(specifier, options) : finder.resolve(specifier, options);
    return path.resolve(found.startsWith('file:') ? fileURLToPath(found) : found);
  }

  /** The mirror finds a module that the working tree no longer has, and one that it would find another for. */
  function inOverlay(folder: string, specifier: string, awaits: boolean): string | undefined {
    const file = mirror && attempt(() => pathWithin(mirror, resolveIn(mirror, folder, specifier, awaits)));
    return file && path.join(root, file);
  }

  function resolve(importer: string, specifier: string, awaits: boolean): Resolved {
    const folder = path.posix.dirname(importer);
    return remembered(places, `${awaits} ${folder}\0${specifier}`, () => {
      const absolute = inOverlay(folder, specifier, awaits) ?? resolveIn(root, folder, specifier, awaits);
      return { absolute, file: ownCode(root, absolute) };
    });
  }

  const text = memoize((file: string) => overlaid.get(file) ?? readFileSync(path.join(root, file), 'utf8'));
  const code = (file: string, awaits: boolean) =>
    remembered(compiled, `${awaits} ${file}`, () => compile(path.join(root, file), text(file), awaits));

  /** What is broken or absent is left out, and reported if it is ever imported. */
  const linksOf = memoize((file: string): Record<string, string> => {
    const leads = (specifier: string) => {
      const isVirtual = specifier === 'upheld' || specifier === META_MODULE || isBuiltin(specifier);
      const target = isVirtual ? undefined : attempt(() => resolve(file, specifier, true).file);
      return target ? [[specifier, target] as const] : [];
    };
    const specifiers = CODE_FILE.test(file) ? attempt(() => code(file, true).specifiers) : undefined;
    return Object.fromEntries(specifiers?.flatMap(leads) ?? []);
  });

  return {
    root,
    get jiti() {
      return jitiOf(root);
    },
    resolve,
    text,
    code,
    /** All that these files import by a written name, whether or not a run gets that far. */
    trace(files: Iterable<string>): Links {
      const reached = new Map<string, Record<string, string>>();
      const waiting = new Set(files);
      for (const file of waiting) {
        const own = linksOf(file);
        reached.set(file, own);
        for (const other of Object.values(own)) waiting.add(other);
      }
      return Object.fromEntries(reached);
    },
  };
}
