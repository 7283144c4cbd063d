import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { build as buildAstro, type AstroIntegration } from 'astro';
import { passthroughImageService } from 'astro/config';
import { build } from 'esbuild';

const adapter: AstroIntegration = {
  name: 'upheld-routes',
  hooks: {
    'astro:config:done': ({ setAdapter }) =>
      setAdapter({
        name: 'upheld-routes',
        entrypointResolution: 'auto',
        serverEntrypoint: path.resolve('src/tooling/packaging/site-entry.ts'),
        supportedAstroFeatures: { serverOutput: 'stable', sharpImageService: 'stable' },
      }),
  },
};

/** Compiles the Astro routes into one module that renders them with neither Astro nor Vite installed. */
async function compileRoutes(bundled: string[]): Promise<void> {
  process.env.ASTRO_TELEMETRY_DISABLED = '1';
  await mkdir('lib/site', { recursive: true });
  const outDir = await mkdtemp(path.resolve('lib/site/astro-'));
  await buildAstro({
    configFile: false,
    logLevel: 'error',
    srcDir: 'src/outputs/site',
    publicDir: path.join(outDir, 'public'),
    outDir: path.join(outDir, 'out'),
    output: 'server',
    adapter,
    compressHTML: true,
    image: { service: passthroughImageService() },
    vite: {
      ssr: { noExternal: true },
      plugins: [{ name: 'list-modules', renderChunk: (_, { moduleIds }) => void bundled.push(...moduleIds) }],
    },
  });
  const { outputFiles } = await build({
    entryPoints: [path.join(outDir, 'out/server/entry.mjs')],
    bundle: true,
    minify: true,
    format: 'esm',
    platform: 'node',
    target: 'node20.19',
    write: false,
  });
  const portable = outputFiles
    .map(({ text }) => text)
    .join('')
    .replaceAll(path.basename(outDir), 'astro')
    .replaceAll(`${pathToFileURL('.').href.replace(/\/$/, '')}/`, 'file:///C:/upheld/')
    .replace(
      new RegExp(
        `(?<=["'\`:])${process
          .cwd()
          .replaceAll('\\', '/')
          .replace(/[^\w/]/g, '\\$&')}/`,
        'g',
      ),
      '/upheld/',
    );
  await writeFile('lib/site/routes.mjs', portable);
  await rm(outDir, { recursive: true });
}

async function bundleAssets(bundled: string[]): Promise<void> {
  const { metafile } = await build({
    metafile: true,
    entryPoints: [
      ...['site', 'matrix', 'live', 'not-found'].map((name) => `src/outputs/site/client/${name}.ts`),
      'src/outputs/site/styles/site.css',
      'src/outputs/site/styles/favicon.svg',
    ],
    entryNames: '[name]',
    outdir: 'lib/site/assets',
    loader: { '.svg': 'copy' },
    bundle: true,
    minify: true,
    target: ['chrome123', 'firefox128', 'safari17.5'],
  });
  bundled.push(...Object.keys(metafile.inputs));
}

export const compileSite = (bundled: string[]) => Promise.all([compileRoutes(bundled), bundleAssets(bundled)]);
