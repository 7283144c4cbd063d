// A dynamic block with an unresolved `for_each` may make no block at all. A check that relies on one depends on that value.
import { watchField } from '../../unresolved/unresolved-values.ts';
import type { HclBlock, HclBody } from './types.ts';

type Callback = (block: HclBlock, index: number, list: HclBlock[]) => unknown;

const PICKING_METHODS = ['some', 'find', 'findLast', 'findIndex', 'findLastIndex', 'filter', 'map', 'flatMap'] as const;

const mayBeAbsent = (block: HclBlock) => !!Object.getOwnPropertyDescriptor(block, 'forEach')?.get;

function watchContent(block: HclBlock): void {
  for (const key of ['attributes', 'blocks'] as const) {
    const held = block[key];
    watchField(block, key, () => {
      void block.forEach;
      return held;
    });
  }
}

/** A search for any type reads the type of every block, so only the block that it picks counts as relied on. */
function watchPicks(blocks: HclBlock[]): void {
  for (const method of PICKING_METHODS) {
    function value(this: HclBlock[], callback: Callback, thisArg?: unknown): unknown {
      const watched: Callback = (block, index, list) => {
        const picked = callback.call(thisArg, block, index, list);
        if (picked) void block.forEach;
        return picked;
      };
      return Reflect.apply(Array.prototype[method], this, [watched]);
    }
    Object.defineProperty(blocks, method, { value, configurable: true });
  }
}

export function watchDynamicBlocks({ blocks }: HclBody): void {
  for (const block of blocks) watchDynamicBlocks(block);
  const doubtful = blocks.filter(mayBeAbsent);
  for (const block of doubtful) watchContent(block);
  if (doubtful.length > 0) watchPicks(blocks);
}
