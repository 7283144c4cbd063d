import { createRequire } from 'node:module';
import type { TransformOptions, TransformResult } from 'jiti';
import { transform } from 'sucrase';

// Syntax that only Babel handles, and imports of other files, which may have to be awaited.
const NEEDS_BABEL =
  /\bimport\s*[.(]|\b(?:namespace|module|using|accessor)\s+[\w$]+\s*[{=.;:]|(?:^|[\s(])@\w|\b(?:from|import)\s*['"](?!upheld['"]|node:)/m;

/** Sucrase is some twenty times quicker than jiti's Babel, which is loaded only for files that need it. */
export function transpile(options: TransformOptions): TransformResult {
  if (options.ts && !NEEDS_BABEL.test(options.source)) {
    try {
      return transform(options.source, { transforms: ['typescript', 'imports'], disableESTransforms: true });
    } catch {
      // Babel words the syntax error, so that all files get the same kind of message.
    }
  }
  const babel = createRequire(import.meta.url)('./babel.cjs') as typeof transpile;
  return babel(options);
}
