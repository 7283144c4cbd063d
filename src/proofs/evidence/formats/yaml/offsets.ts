import { type AliasEvent, EVENT_ID, type MappingEvent, type ScalarEvent, type SequenceEvent } from 'js-yaml-5';

/** An empty value has no place of its own. */
export function startOf(event: ScalarEvent | SequenceEvent | MappingEvent | AliasEvent): number | undefined {
  if (event.type === EVENT_ID.ALIAS) return event.anchorStart - 1;
  const start = event.type === EVENT_ID.SCALAR ? event.valueStart : event.start;
  if (start >= 0) return start;
  return event.tagStart >= 0 ? event.tagStart : undefined;
}

/** Gives the line of any offset. The lines are counted when it is first asked. */
export function lineIndex(text: string): (offset: number) => number {
  let ends: number[] | undefined;
  return (offset) => {
    ends ??= Array.from(text.matchAll(/\n/g), ({ index }) => index);
    let low = 0;
    let high = ends.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((ends[middle] as number) < offset) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  };
}
