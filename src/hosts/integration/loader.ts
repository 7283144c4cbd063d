import type { Loader } from 'astro/loaders';
import { z } from 'astro/zod';
import { REASON_KINDS, STATUSES } from '../../model/report.ts';
import type { RequirementEntry } from './entries.ts';
import { failure } from './failure.ts';
import { type Feed, FEED_HOOK } from './feed.ts';

function entrySchema(): z.ZodType<RequirementEntry> {
  const [text, flag, status] = [z.string(), z.boolean(), z.enum([...STATUSES, 'excluded'])];
  return z.object({
    ...{ id: text, title: text, text, href: text, owner: text.optional() },
    ...{ status, failing: flag, waived: flag, signed: flag, checking: flag },
    ...{ tags: z.array(text), was: z.array(text), refines: z.array(text) },
    reasons: z.array(z.object({ kind: z.enum([...REASON_KINDS, 'excluded']), message: text })),
    targets: z.record(text, status),
  });
}

/** A content loader of the judged requirements. It shares the run of the `upheld()` integration. */
export function upheldLoader(): Pick<Loader, 'name' | 'load'> & { schema: z.ZodType<RequirementEntry> } {
  return {
    name: 'upheld',
    schema: entrySchema(),
    async load({ collection, config, store }) {
      const hooks = config.integrations.map((integration) => integration.hooks as Record<string, unknown>);
      const feed = (hooks.find((one) => FEED_HOOK in one)?.[FEED_HOOK] as (() => Feed) | undefined)?.();
      if (!feed) throw failure('upheldLoader() needs the integration.', 'Add upheld() to `integrations`.');
      const fill = async () => {
        const { entries } = await feed.latest();
        // Astro keeps the store from one build to the next, and no old status may stay.
        store.clear();
        for (const entry of entries) store.set({ id: entry.id, data: { ...entry } });
      };
      feed.listeners.set(`collection ${collection}`, () => void fill());
      await fill();
    },
  };
}
