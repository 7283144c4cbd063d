import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { AstroIntegration, IntegrationResolvedRoute } from 'astro';
import { encodePath } from '../../model/escape.ts';
import { EVENTS } from '../../outputs/site/addresses.ts';
import { headline } from '../../outputs/wording/wording.ts';
import { boardModule } from './board-module.ts';
import { failure, rethrow } from './failure.ts';
import { FEED_HOOK } from './feed.ts';
import { followComponents } from './live-components.ts';
import { readOptions, type UpheldOptions } from './options.ts';
import { serveBeside } from './serve.ts';
import { createSharedRun, type Host } from './shared-run.ts';

export type { RequirementEntry } from './entries.ts';
export { upheldLoader } from './loader.ts';
export type { UpheldOptions };

const CLASH_HINT = "Give Upheld a place of its own, as in upheld({ prefix: 'requirements' }).";
const NEEDS_SLASH = "Upheld's pages end in a slash, so with trailingSlash: 'never' they may not be served.";

function settingsOf(given: UpheldOptions) {
  try {
    return readOptions(given);
  } catch (error) {
    rethrow(error);
  }
}

/** Adds the status site to an Astro project. It takes no part in the project's own routes, styles or Markdown. */
export default function upheld(given: UpheldOptions = {}): AstroIntegration {
  const settings = settingsOf(given);
  const { folder } = settings;
  const homeIn = (base: string) => `${base.replace(/\/?$/, '/')}${folder && `${encodePath(folder)}/`}`;
  const host: Host = { command: 'build', root: '.', home: '/' };
  const run = createSharedRun(settings, host);
  let routes: IntegrationResolvedRoute[] = [];

  return {
    name: 'upheld',
    hooks: {
      [FEED_HOOK]: () => run.feed,
      'astro:config:setup': ({ command, config, updateConfig, injectScript }) => {
        host.command = command;
        updateConfig({ vite: { plugins: [boardModule(run.feed)] } });
        const events = JSON.stringify(homeIn(config.base) + EVENTS);
        if (command === 'dev') injectScript('page', `(${followComponents})(${events});`);
      },
      'astro:config:done': ({ config, logger }) => {
        if (config.trailingSlash === 'never') logger.warn(NEEDS_SLASH);
        Object.assign(host, { root: fileURLToPath(config.root), home: homeIn(config.base) });
      },
      'astro:routes:resolved': (resolved) => void (routes = resolved.routes),

      'astro:server:setup': async ({ server, logger }) => {
        // Astro also starts a server to sync content, and no check should run for that.
        if (host.command !== 'dev') return;
        const live = await run.live();
        const clash = `Your own page at ${host.home} hides Upheld's overview, and will fail the build. ${CLASH_HINT}`;
        server.middlewares.use(serveBeside(folder, live, { routes: () => routes, onClash: () => logger.error(clash) }));
        // Not in astro:server:done, which Astro leaves out when it restarts on a new config.
        server.httpServer?.once('close', () => void live.close());
      },

      'astro:build:done': async ({ dir, logger }) => {
        const out = path.join(fileURLToPath(dir), folder);
        const report = await run.write(out, CLASH_HINT).catch(rethrow);
        const { exitCode } = report.gate;
        const written = `Wrote the site: ${path.relative('.', path.join(out, 'index.html'))}`;
        if (exitCode === 1 || exitCode === 2) throw failure(headline(report).text, written);
        if (exitCode === 3) logger.warn(headline(report).text);
        logger.info(written);
      },
    },
  };
}
