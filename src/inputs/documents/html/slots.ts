import type { Root } from 'hast';
import { toHtml } from 'hast-util-to-html';
import type { DraftSegment } from '../draft.ts';

/** Makes one string of each run of strings. */
export function joinHtml<Slot>(segments: (string | Slot)[]): (string | Slot)[] {
  const joined: (string | Slot)[] = [];
  for (const next of segments) {
    const last = joined.at(-1);
    if (typeof last === 'string' && typeof next === 'string') joined[joined.length - 1] = last + next;
    else joined.push(next);
  }
  return joined;
}

/** Stands segments in for a piece of text in the tree, and cuts the finished HTML at those places. */
export class Slots {
  readonly #segments: DraftSegment[] = [];

  /** A string is HTML, and is written as it is. */
  hold(segment: DraftSegment): string {
    return `\0${this.#segments.push(segment) - 1}\0`;
  }

  serialise(tree: Root): DraftSegment[] {
    const parts = toHtml(tree).split('\0');
    const segments = parts.map((part, position) => (position % 2 === 0 ? part : (this.#segments[Number(part)] ?? '')));
    return joinHtml(segments.filter(Boolean));
  }
}
