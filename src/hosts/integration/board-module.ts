import path from 'node:path';
import type { AstroUserConfig } from 'astro';
import { libFolder } from '../../platform/installation.ts';
import type { Feed } from './feed.ts';

const NAME = 'virtual:upheld';
const RESOLVED = `\0${NAME}`;

const compiled = (name: string) => path.join(libFolder, 'integration', name).replaceAll(path.sep, '/');

type Plugin = NonNullable<NonNullable<AstroUserConfig['vite']>['plugins']>[number];

/** Gives the components the run as a module, so that they also work where a page is rendered in another process. */
export const boardModule = (feed: Feed): Plugin => ({
  name: 'upheld',
  enforce: 'pre',
  // A linked copy of Upheld lies outside the folders that Vite serves, and the components have a stylesheet.
  configResolved: ({ server }) => void server.fs.allow.push(path.join(libFolder, 'astro').replaceAll(path.sep, '/')),
  resolveId(id) {
    if (id === 'upheld/astro') return compiled('in-vite.js');
    return id === NAME ? RESOLVED : undefined;
  },
  async load(id) {
    if (id !== RESOLVED) return undefined;
    return `import { createLookUp } from ${JSON.stringify(compiled('look-up.js'))};
      const board = JSON.parse(${JSON.stringify(JSON.stringify(await feed.latest()))});
      export const { home, revision } = board;
      export const lookUp = createLookUp(board);`;
  },
  configureServer({ environments }) {
    feed.listeners.set(NAME, () => {
      for (const { moduleGraph } of Object.values(environments)) {
        const module = moduleGraph.getModuleById(RESOLVED);
        if (module) moduleGraph.invalidateModule(module);
      }
    });
  },
});
