import { existsSync } from 'node:fs';
import path from 'node:path';
import { createJiti, type JitiOptions } from 'jiti';
import * as api from '../index.ts';
import type { DeclaredCheck } from '../model/worker-protocol.ts';
import { setRegister } from './check.ts';
import type { CheckFunction } from './context.ts';
import { declareCheck } from './declaration.ts';
import { callingLine, projectPath } from './stack.ts';
import { transpile } from './transpile.ts';

/** Enough for a file that calls check() itself. Taking a whole stack costs more than running a small check. */
const NEAR_FRAMES = 3;

export interface LoadedCheck {
  declared: DeclaredCheck;
  body: CheckFunction;
}

/** A tsconfig often extends a package that is not installed where checks run. Then only its `paths` are lost. */
function createProjectJiti(root: string, options: JitiOptions) {
  const [parent, tsconfig] = [path.join(root, 'upheld.yaml'), path.join(root, 'tsconfig.json')];
  try {
    return createJiti(parent, { ...options, tsconfigPaths: existsSync(tsconfig) && tsconfig });
  } catch {
    return createJiti(parent, options);
  }
}

export function createLoader(root: string) {
  let transpiled = new Set<string>();
  const jiti = createProjectJiti(root, {
    // Each file gets fresh helpers, so that no state and no registration depends on which worker loads it.
    moduleCache: false,
    fsCache: false,
    virtualModules: { upheld: api },
    transform(options) {
      transpiled.add(projectPath(root, options.filename ?? '') ?? '');
      return transpile(options);
    },
  });

  return async (file: string): Promise<{ checks: LoadedCheck[]; imports: string[] }> => {
    const checks: LoadedCheck[] = [];
    transpiled = new Set();
    setRegister((ids, name, options, body) => {
      const line = callingLine(root, file, NEAR_FRAMES) ?? callingLine(root, file, Infinity) ?? 1;
      checks.push({ declared: declareCheck(ids, name, options, body, line), body: body as CheckFunction });
    });
    try {
      await jiti.import(path.join(root, file));
    } finally {
      setRegister(undefined);
    }
    return { checks, imports: [...transpiled].filter((other) => other && other !== file).sort() };
  };
}
