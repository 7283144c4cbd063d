import { runInThisContext } from 'node:vm';
import { attempt } from '../../../model/attempt.ts';
import { isTypeScript, withBabel, withSucrase } from './transpile.ts';

/** The name that a stack gives a module's top level. */
export const TOP_LEVEL = 'topLevelOfModule';

const COMMON_JS = 'require, module, __filename, __dirname';
const IMPORTS = 'exports, importNow, jitiImport, importLater, jitiESMResolve';
const SPECIFIER = /\b(?:require|importNow|jitiImport|importLater)\(\s*(['"`])([^'"`\n]+)\1\s*[,)]/g;

/** A module's code, which holds no state: each evaluation starts afresh. */
export interface Compiled {
  /** Takes the parameters of `COMMON_JS`, and then those of `IMPORTS`. */
  bind(...commonJs: unknown[]): (...imports: unknown[]) => unknown;
  /** What it may import by a written name, now or later. */
  specifiers: string[];
}

function wrap(filename: string, code: string, head: string, tail = ''): Compiled {
  const wrapped = `(function (${COMMON_JS}) { return ${head} { ${code}\n}${tail} })`;
  return {
    bind: runInThisContext(wrapped, { filename, displayErrors: false }) as Compiled['bind'],
    specifiers: [...new Set(Array.from(code.matchAll(SPECIFIER), ([, , specifier = '']) => specifier))],
  };
}

/** With `awaits`, its imports are awaited, as its own top level may be. */
export function compile(filename: string, text: string, awaits: boolean): Compiled {
  const source = text.replace(/^\uFEFF/, '').replace(/^#!/, '//');
  const ts = isTypeScript(filename);
  const asModule = (code: string) => wrap(filename, code, `${awaits ? 'async ' : ''}function ${TOP_LEVEL}(${IMPORTS})`);
  // `var module = module || {}` must find a parameter of its own function.
  const asScript = () =>
    wrap(
      filename,
      source,
      `function ${TOP_LEVEL}(exports, ${COMMON_JS})`,
      `.bind(module.exports, module.exports, ${COMMON_JS})`,
    );
  const mayBeScript = !ts && !filename.endsWith('.mjs') && !/\bimport\s*\(/.test(source);
  const quick = (mayBeScript && attempt(asScript)) || attempt(() => asModule(withSucrase(filename, source, awaits)));
  if (quick) return quick;

  // Babel also words every syntax error.
  const { code, error } = withBabel({ filename, source, ts, async: awaits, interopDefault: true });
  if (!error) return asModule(code);
  const { message, loc } = error as Error & { loc?: { line: number } };
  const [said = ''] = message.replace(`${filename}: `, '').split('\n');
  throw Object.assign(new SyntaxError(said), { stack: `SyntaxError: ${said}\n    at ${filename}:${loc?.line ?? 1}` });
}
