import type { Root } from 'hast';
import { toHtml } from 'hast-util-to-html';
import type { DraftSegment } from '../draft.ts';

/** Stands segments in for a piece of text in the tree, and cuts the finished HTML at those places. */
export class Slots {
  readonly #segments: DraftSegment[] = [];

  /** A string is HTML, and is written as it is. */
  hold(segment: DraftSegment): string {
    return `\0${this.#segments.push(segment) - 1}\0`;
  }

  serialise(tree: Root): DraftSegment[] {
    const body: DraftSegment[] = [];
    let html = '';
    for (const [position, part] of toHtml(tree).split('\0').entries()) {
      const segment = (position % 2 === 0 ? part : this.#segments[Number(part)]) ?? '';
      if (typeof segment === 'string') {
        html += segment;
        continue;
      }
      if (html) body.push(html);
      body.push(segment);
      html = '';
    }
    return html ? [...body, html] : body;
  }
}
