import { createRequire } from 'node:module';
import { build, type InputOptions, type OutputOptions } from 'rolldown';

const LIGHTER_BUILDS = {
  // Its CommonJS build. The other loads a second picomatch from the disk at each start.
  fdir: createRequire(import.meta.url).resolve('fdir'),
  // Without 170 kB of tables for Asian encodings. Upheld has it decode only what a byte-order mark can name.
  '@exodus/bytes/encoding.js': '@exodus/bytes/encoding-lite.js',
};

/** Bundles for the oldest Node that Upheld runs on. Gives the modules that went in. */
export async function bundleForNode(input: InputOptions, output: OutputOptions): Promise<string[]> {
  const written = await build({
    platform: 'node',
    transform: { target: 'node20.19' },
    resolve: { mainFields: ['module', 'main'], alias: LIGHTER_BUILDS },
    checks: { pluginTimings: false },
    ...input,
    output: {
      // Less to parse at each start. Names stay, since messages and stacks show them.
      minify: { mangle: false, compress: { keepNames: { function: true, class: true } } },
      comments: false,
      ...output,
    },
  });
  return written.output.flatMap((chunk) => (chunk.type === 'chunk' ? chunk.moduleIds : []));
}
