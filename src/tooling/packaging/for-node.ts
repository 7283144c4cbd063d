import type { BuildOptions } from 'esbuild';

/** CommonJS libraries call `require`, which a module lacks. */
const REQUIRE_BANNER =
  "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);";

export const FOR_NODE = {
  metafile: true,
  bundle: true,
  splitting: true,
  // Less to parse at each start. Names stay, since messages and stacks show them.
  minifyWhitespace: true,
  minifySyntax: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  mainFields: ['module', 'main'],
  banner: { js: REQUIRE_BANNER },
} satisfies BuildOptions;
