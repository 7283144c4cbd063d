import { createRequire } from 'node:module';
import type { TransformOptions, TransformResult } from 'jiti';
import { transform } from 'sucrase';

// Sucrase drops a namespace, and exports only the first of several variables. All else that it lacks is a syntax error.
const NAMESPACE = /\b(?:namespace|module)\s+[\w$.]+\s*\{/;
const UNSET_OR_UNPACKED_EXPORT = /\bexport\s+(?:const|let|var)\b\s*(?:[[{]|[\w$]+\s*(?::[^=;\n<({[]*)?,)/;
const FIRST_OF_SEVERAL = /; exports\.[\w$]+ = [\w$]+\s*,/;
const PROLOGUE = /^"use strict";(?:Object\.defineProperty\(exports, "__esModule", \{value: true\}\);)?/;
const DYNAMIC_IMPORT = '_interopRequireWildcard(require(';
const STATIC_IMPORT = /(?:var [\w$]+ = )?require\('[^\n]*?'\);(?: var [\w$]+ = _interop\w+\([\w$]+\);)*/g;
const EXPORTED_FUNCTION = /^export (?:async )?function[\s*]+([\w$]+)/gm;

/** Stands in for `import.meta`. As an import, Sucrase tells its uses from the same words in a text. */
export const META_MODULE = 'upheld:meta';

export const isTypeScript = (file: string): boolean => /\.[cm]?tsx?$/.test(file);

/**
 * Sucrase's CommonJS, with imports and exported functions hoisted as in a module. Every line keeps its number.
 * The source's own `require` is masked meanwhile, so that each call of that name is one that Sucrase wrote.
 */
export function withSucrase(file: string, source: string, awaits: boolean): string {
  const typed = isTypeScript(file);
  if (typed && NAMESPACE.test(source)) throw new SyntaxError('It has a namespace.');
  let masked = source.replace(/require\b/g, 'requir$upheld');
  if (source.includes('import.meta')) {
    masked = `${masked.replaceAll('import.meta', 'meta$upheld')}\n;import { meta$upheld } from '${META_MODULE}';`;
  }
  const { code } = transform(masked, {
    transforms: typed ? ['typescript', 'imports'] : ['imports'],
    disableESTransforms: true,
  });

  if (UNSET_OR_UNPACKED_EXPORT.test(source) || FIRST_OF_SEVERAL.test(code))
    throw new SyntaxError('It exports several variables.');

  let hoisted = '';
  for (const [, name] of source.matchAll(EXPORTED_FUNCTION)) {
    if (code.includes(`} exports.${name} = ${name};`)) hoisted += `exports.${name} = ${name};`;
  }
  const body = code.replaceAll(DYNAMIC_IMPORT, '(importLater(').replace(STATIC_IMPORT, (statement) => {
    hoisted += statement.replace('require(', awaits ? 'await jitiImport(' : 'importNow(');
    return ';';
  });
  return body
    .replace(PROLOGUE, (prologue) => prologue + hoisted)
    .replaceAll('requir$upheld', 'require')
    .replace(/(?<!_upheldmeta\.)meta\$upheld/g, 'import.meta');
}

/** Some twenty times slower, and loaded only for syntax that Sucrase lacks, such as decorators. */
export function withBabel(options: TransformOptions): TransformResult {
  const babel = createRequire(import.meta.url)('./babel.cjs') as typeof withBabel;
  return babel(options);
}
