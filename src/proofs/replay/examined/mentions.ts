import { contentOf } from '../runs/file-changes.ts';

const wordsOf = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}_-]+/gu) ?? [];

function countOf(phrase: string[], words: string[]): number {
  return words.filter((_, start) => phrase.every((word, index) => words[start + index] === word)).length;
}

/** Tells from the words of the changed evidence whether something was taken out of it, or only moved out of sight. */
export function mentionsIn(root: string, atBase: Record<string, string | null>, newNames: string[]) {
  const before = Object.values(atBase).flatMap((content) => wordsOf(Buffer.from(content ?? '', 'base64').toString()));
  const present = new Set([...Object.keys(atBase), ...newNames]);
  const now = [...present].flatMap((file) => wordsOf(contentOf(root, file)?.toString() ?? ''));

  function isStillThere(phrase: string[]): boolean {
    const count = phrase.length > 0 ? countOf(phrase, before) : 0;
    return count > 0 && countOf(phrase, now) >= count;
  }

  return {
    /** By the last part of its name, which is the most particular. */
    hasSubject: (name: string) => isStillThere(wordsOf(name.split(' ').at(-1) ?? '')),

    /** A boolean is too common to tell anything, so it counts together with its key. */
    hasValue(value: string): boolean {
      if (value !== 'true' && value !== 'false') return isStillThere(wordsOf(value));
      const keys = new Set(before.filter((_, index) => before[index + 1] === value));
      return keys.size > 0 && [...keys].every((key) => isStillThere([key, value]));
    },
  };
}

export type Mentions = ReturnType<typeof mentionsIn>;
