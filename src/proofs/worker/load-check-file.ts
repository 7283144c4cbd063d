import path from 'node:path';
import { memoize } from '../../model/memoize.ts';
import { standardHolding } from '../../model/standard.ts';
import type { CheckHome, DeclaredCheck, Links, WorkerSetup } from '../../model/worker-protocol.ts';
import { type Register, setRegister } from './check.ts';
import type { CheckFunction } from './context.ts';
import { declareCheck } from './declaration.ts';
import { TOP_LEVEL } from './modules/compile.ts';
import { createRegistry } from './modules/registry.ts';
import { openSources } from './modules/sources.ts';
import type { Imports } from './proof/used-proof.ts';
import { callersOf, type Frame, ownCode, takeAsOwnCode } from './stack.ts';
import { adopted } from './standard-check.ts';
import { writtenAt } from './written-at.ts';

export interface LoadedCheck {
  declared: DeclaredCheck;
  body: CheckFunction;
  target: string | undefined;
  /** The standard that brings it. */
  home: CheckHome | undefined;
  file: string;
  imports: Imports;
  /** The calls that declared it, innermost first. None if its file did so itself. */
  declaredBy: NodeJS.CallSite[];
}

export function createLoader(setup: WorkerSetup) {
  const { root } = setup.view;
  takeAsOwnCode(root, setup.standards?.map(({ folder }) => folder) ?? []);
  const sources = openSources(setup);
  const linesOf = memoize((file: string) => sources.text(file).split('\n'));

  return (file: string, target?: string) => {
    const checks: LoadedCheck[] = [];
    const home = standardHolding(setup.standards ?? [], file);
    const registry = createRegistry(sources);
    const absolute = path.join(root, file);

    const framesOf = (sites: NodeJS.CallSite[]): Frame[] =>
      sites.flatMap((site) => {
        const own = ownCode(root, site.getFileName() ?? '');
        return own ? [{ file: own, line: site.getLineNumber() ?? 1 }] : [];
      });

    const register: Register = (ids, name, options, body) => {
      // Most checks are declared at the top of their file, and a whole stack costs more than running a small one.
      const [, caller] = callersOf(register, 2);
      const isAtTop = caller?.getFunctionName() === TOP_LEVEL && caller.getFileName() === absolute;
      // The first call is that of `check`, which a package may have from its own copy of Upheld.
      const declaredBy = isAtTop ? [] : callersOf(register, Infinity).slice(1);
      const frames = isAtTop ? [{ file, line: caller.getLineNumber() ?? 1 }] : framesOf(declaredBy);
      const declared = declareCheck(ids, name, options, body, frames[0]?.line ?? 1);
      if (frames.length > 1 || frames[0]?.file !== file)
        Object.assign(declared, writtenAt(declared, file, frames, linesOf));
      if (setup.overlay) declared.calls = frames.filter((frame) => frame.file === file).map(({ line }) => line);
      checks.push({
        declared: home ? adopted(declared, home) : declared,
        body: body as CheckFunction,
        target,
        home,
        file,
        imports: registry.imports,
        declaredBy,
      });
    };

    const told = new Set<string>();
    const links = (): Links => sources.trace([file, ...registry.imports.imported]);
    return {
      checks,
      links,
      async evaluate(): Promise<void> {
        setRegister(register);
        await registry.load(file).finally(() => setRegister(undefined));
      },
      /** The project files that it imports, less those that an earlier call gave. */
      newImports(): string[] {
        if (told.has(file) && [...registry.imports.imported].every((other) => told.has(other))) return [];
        const found = Object.keys(links()).filter((other) => !told.has(other));
        for (const other of found) told.add(other);
        return found.filter((other) => other !== file).sort();
      },
    };
  };
}
