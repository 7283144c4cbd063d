import { createRequire } from 'node:module';
import { build, type InputOptions, type OutputOptions } from 'rolldown';

/** Bundles for the oldest Node that Upheld runs on. Gives the modules that went in. */
export async function bundleForNode(input: InputOptions, output: OutputOptions): Promise<string[]> {
  const written = await build({
    platform: 'node',
    transform: { target: 'node20.19' },
    // fdir's other build loads a second picomatch from the disk at each start.
    resolve: { mainFields: ['module', 'main'], alias: { fdir: createRequire(import.meta.url).resolve('fdir') } },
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
