import { attempt } from '../../../model/attempt.ts';

/** A part that the site's own templates put on the page. */
export const part = <Found extends HTMLElement>(selector: string) => document.querySelector(selector) as Found;

/** Listens on the document, so that the handler outlives a live update of the page. */
export function on<Type extends keyof DocumentEventMap>(
  type: Type,
  selector: string,
  handle: (target: HTMLElement, event: DocumentEventMap[Type]) => unknown,
): void {
  document.addEventListener(type, (event) => {
    const target = event.target instanceof Element && event.target.closest<HTMLElement>(selector);
    if (target) handle(target, event);
  });
}

/** Sent after the live server has changed the page in place. */
export const UPDATED = 'upheld:updated';

export function nowAndOnUpdate(run: () => unknown): void {
  run();
  document.addEventListener(UPDATED, run);
}

export const toast = (message: string): void => part('#upheld-toast').replaceChildren(message);

export const parseHtml = (html: string): Document => new DOMParser().parseFromString(html, 'text/html');

export const anchorOf = ({ hash }: { hash: string }): string =>
  attempt(() => decodeURIComponent(hash.slice(1))) ?? hash.slice(1);

/** The first index below `length` for which `holds`, or else `length`. It must hold for every later one too. */
export function firstWhere(length: number, holds: (index: number) => boolean): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
