import { randomUUID } from 'node:crypto';
import { problem, Refusal } from '../../../model/diagnostic.ts';

/** With its envelope, a page stays under 8 kB. */
const PAGE_BYTES = 7400;
const PART_BYTES = 1500;
const KEPT_ANSWERS = 16;

export interface Answer {
  /** Repeated on each page. */
  facts: Record<string, unknown>;
  items: object[];
  /** What to do now. Upheld writes it, and it quotes nothing from the project but IDs. */
  next: string;
}

const bytesOf = (value: unknown) => Buffer.byteLength(JSON.stringify(value));
/** An answer travels twice: as structure, and as text that holds its JSON. */
const costOf = (value: unknown) => bytesOf(value) + bytesOf(JSON.stringify(value));

/** Text in parts that each fit a page, and that join to the whole. */
export function inParts(text: string, limit = PART_BYTES): string[] {
  const parts = [''];
  let room = limit;
  for (const character of text) {
    const size = bytesOf(character) - 2;
    if (size > room) room = (parts.push(''), limit);
    parts[parts.length - 1] += character;
    room -= size;
  }
  return parts;
}

export function brief(text: string, limit = 240): string {
  const [first = '', more] = inParts(text.slice(0, limit + 1), limit);
  return more === undefined ? first : `${first}…`;
}

/** Keeps the latest answers, so that a further page is of the same run and repeats no check. */
export function createPager() {
  const kept = new Map<string, Answer>();

  function pageOf(key: string, from: number) {
    const { facts, items, next } = kept.get(key) as Answer;
    let room = PAGE_BYTES - costOf([facts, next]);
    let to = from;
    while (to < items.length && ((room -= costOf(items[to])) >= 0 || to === from)) to++;
    const more = to < items.length && { nextCursor: `${key}:${to}` };
    return { ...facts, total: items.length, items: items.slice(from, to), ...more, next };
  }

  return {
    first(answer: Answer) {
      const key = randomUUID().slice(0, 8);
      kept.set(key, answer);
      for (const old of [...kept.keys()].slice(0, -KEPT_ANSWERS)) kept.delete(old);
      return pageOf(key, 0);
    },
    at(cursor: string) {
      const [, key = '', from] = /^(\w+):(\d+)$/.exec(cursor) ?? [];
      if (kept.has(key)) return pageOf(key, Number(from));
      throw new Refusal(problem('usage', 'This cursor is unknown or has expired.', 'Call the tool again without it.'));
    },
  };
}
