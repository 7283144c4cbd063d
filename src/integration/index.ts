import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { AstroIntegration } from 'astro';
import { AstroError } from 'astro/errors';
import { followProject } from '../cli/dev.ts';
import { runOptions } from '../cli/flags.ts';
import { preparePublisher } from '../cli/publish.ts';
import { Refusal } from '../model/diagnostic.ts';
import { evaluate, siteDataOf } from '../pipeline.ts';
import { headline } from '../reporters/wording.ts';
import { mountAt } from '../site/live/mount.ts';
import { writeSiteBeside } from '../site/write-site.ts';
import { readOptions, type UpheldOptions } from './options.ts';

export type { UpheldOptions };

const CLASH_HINT = "Give Upheld a place of its own, as in upheld({ prefix: 'requirements' }).";
const NEEDS_SLASH = "Upheld's pages end in a slash, so with trailingSlash: 'never' they may not be served.";

/** Astro prints the message and the hint. A stack would only point into Upheld. */
const failure = (message: string, hint?: string) => Object.assign(new AstroError(message, hint), { stack: '' });

function rethrow(error: unknown): never {
  throw error instanceof Refusal ? failure(error.message, error.diagnostics[0]?.hint) : error;
}

function settingsOf(given: UpheldOptions) {
  try {
    return readOptions(given);
  } catch (error) {
    rethrow(error);
  }
}

/** Adds the status site to an Astro project. It takes no part in the project's own routes, styles or Markdown. */
export default function upheld(given: UpheldOptions = {}): AstroIntegration {
  const { folder, root, search, flags } = settingsOf(given);
  let options = runOptions({ ...flags, root });
  let isDev = false;

  return {
    name: 'upheld',
    hooks: {
      'astro:config:setup': ({ command }) => void (isDev = command === 'dev'),
      'astro:config:done': ({ config, logger }) => {
        if (config.trailingSlash === 'never') logger.warn(NEEDS_SLASH);
        options = { ...options, root: path.resolve(fileURLToPath(config.root), root) };
      },

      'astro:server:setup': async ({ server }) => {
        // Astro also starts a server to sync content, and no check should run for that.
        if (!isDev) return;
        const live = await followProject(options, search).catch(rethrow);
        server.middlewares.use(mountAt(folder, live));
        // Not in astro:server:done, which Astro leaves out when it restarts on a new config.
        server.httpServer?.once('close', () => void live.close());
      },

      'astro:build:done': async ({ dir, logger }) => {
        const evaluation = await evaluate(options);
        const { report } = evaluation;
        const out = path.join(fileURLToPath(dir), folder);
        const notices = await writeSiteBeside(await siteDataOf(evaluation), { out, search }, CLASH_HINT).catch(rethrow);
        report.diagnostics.push(...notices);
        const exitCode = await preparePublisher(options)(evaluation);
        const written = `Wrote the site: ${path.relative('.', path.join(out, 'index.html'))}`;
        if (exitCode === 1 || exitCode === 2) throw failure(headline(report).text, written);
        if (exitCode === 3) logger.warn(headline(report).text);
        logger.info(written);
      },
    },
  };
}
