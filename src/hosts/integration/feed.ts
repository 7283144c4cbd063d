import type { Board } from './entries.ts';

/** The integration offers its feed as a hook of this name, since Astro keeps nothing else of it. */
export const FEED_HOOK = 'upheld:feed';

/** The integration's one run, for all that show it. */
export interface Feed {
  /** Starts the run, if nothing has yet. */
  latest(): Promise<Board>;
  /** Under `astro dev`, each is called when `latest` has changed. */
  listeners: Map<string, () => void>;
}
