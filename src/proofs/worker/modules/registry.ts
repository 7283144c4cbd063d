import { createRequire, isBuiltin } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import * as api from '../../../index.ts';
import { loadingPackage } from '../globals.ts';
import type { Imports } from '../proof/used-proof.ts';
import { CODE_FILE, type Sources } from './sources.ts';
import { META_MODULE } from './transpile.ts';

const nativeRequire = createRequire(import.meta.url);
const upheld = Object.freeze({ ...api });

interface Instance {
  file: string;
  module: { exports: unknown };
  /** Settles when its top level has run. */
  done?: unknown;
  waitsFor: Set<Instance>;
}

function isWaitingFor(from: Instance, target: Instance): boolean {
  const reached = new Set([from]);
  for (const { waitsFor } of reached) for (const other of waitsFor) reached.add(other);
  return reached.has(target);
}

const asNamespace = (exports: unknown) =>
  (exports as { __esModule?: true } | null)?.__esModule ? exports : { ...(exports as object), default: exports };

/**
 * The modules of one load of one check file. Each of the project's own, JSON included, is evaluated afresh, so that no
 * state and no registration depends on what else the worker has loaded. Packages are left to jiti and Node.
 */
export function createRegistry(sources: Sources) {
  const instances = new Map<string, Instance>();
  const imports: Imports = { imported: new Set(), hasPackage: false };

  function evaluate(instance: Instance, awaits: boolean): unknown {
    const { file, module } = instance;
    if (file.endsWith('.json')) return void (module.exports = JSON.parse(sources.text(file).replace(/^\uFEFF/, '')));
    const filename = path.join(sources.root, file);
    const now = (specifier: string) => importFrom(instance, specifier, false);
    const awaited = async (specifier: string) => importFrom(instance, specifier, true);
    const later = (specifier: unknown) => awaited(String(specifier)).then(asNamespace);
    const require = Object.assign((specifier: string) => now(specifier), {
      resolve: (specifier: string) =>
        isBuiltin(specifier) ? specifier : sources.resolve(file, specifier, false).absolute,
      cache: {},
    });
    const run = sources
      .code(file, awaits)
      .bind(require, Object.assign(module, { require, filename }), filename, path.dirname(filename));
    return run(module.exports, now, awaited, later, (specifier: string) => metaOf(file).resolve(specifier));
  }

  function metaOf(file: string) {
    const filename = path.join(sources.root, file);
    const url = pathToFileURL(filename).href;
    const resolve = (specifier: string) =>
      sources.jiti.esmResolve(specifier, { parentURL: url, try: true }) ?? new URL(specifier, url).href;
    return { url, filename, dirname: path.dirname(filename), env: process.env, resolve };
  }

  function start(file: string, awaits: boolean, importer?: Instance): Instance {
    const instance: Instance = { file, module: { exports: {} }, waitsFor: new Set() };
    instances.set(file, instance);
    if (awaits) importer?.waitsFor.add(instance);
    try {
      instance.done = evaluate(instance, awaits);
    } catch (error) {
      instances.delete(file);
      throw error;
    }
    return instance;
  }

  async function finished(instance: Instance, importer: Instance): Promise<unknown> {
    importer.waitsFor.add(instance);
    try {
      await instance.done;
    } finally {
      importer.waitsFor.delete(instance);
    }
    return instance.module.exports;
  }

  function importFrom(importer: Instance, specifier: string, awaits: boolean): unknown {
    if (specifier === 'upheld') return upheld;
    if (specifier === META_MODULE) return { meta$upheld: metaOf(importer.file) };
    if (isBuiltin(specifier)) return nativeRequire(specifier);
    if (specifier.startsWith('data:')) return sources.jiti.import(specifier);
    const { absolute, file } = sources.resolve(importer.file, specifier, awaits);
    if (file) imports.imported.add(file);
    else imports.hasPackage = true;
    if (!file || !(CODE_FILE.test(file) || file.endsWith('.json'))) {
      return loadingPackage(() => (awaits ? sources.jiti.import(absolute) : sources.jiti(absolute)));
    }
    const known = instances.get(file);
    // In a circle of imports, the last one gets what has been exported so far.
    if (known && isWaitingFor(known, importer)) return known.module.exports;
    const instance = known ?? start(file, awaits, importer);
    return awaits ? finished(instance, importer) : instance.module.exports;
  }

  return {
    imports,
    load: async (file: string): Promise<void> => void (await start(file, true).done),
  };
}
