import type { Document, Inline } from '@asciidoctor/core';
import { memoize } from '../../../model/memoize.ts';
import { NOTE_CLASS } from '../html/footnote-order.ts';

interface Footnote {
  index: unknown;
  text: string;
}

/** Gives a footnote and its markers one class, since its number does not tell it from the others. */
export class FootnoteKeys {
  #count = 0;
  readonly #classOf = memoize<unknown, string>(() => NOTE_CLASS + this.#count++);

  onMarker(marker: Inline, html: string): string {
    const index = marker.getAttribute('index');
    const notes = (marker.document as Document).catalog.footnotes as Footnote[];
    const note = notes.findLast((one) => one.index === index && (marker.type !== 'xref' || one.text === marker.text));
    return note ? html.replace('class="', `class="${this.#classOf(note)} `) : html;
  }

  onNotes({ footnotes }: Document, html: string): string {
    let next = 0;
    return html.replace(
      /(?<=<div class="footnote)(?=" id="_footnotedef_)/g,
      () => ` ${this.#classOf(footnotes[next++])}`,
    );
  }
}
