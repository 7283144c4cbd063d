import { distance } from 'fastest-levenshtein';
import { groupBy } from '../../model/group-by.ts';
import { memoize } from '../../model/memoize.ts';
import { nearest } from '../../model/nearest.ts';

/** Two words are never further apart for having their digits made alike. */
const shapeOf = (word: string) => word.toLowerCase().replace(/\d/g, '0');

/** A bit for each kind of character. Each kind that only one of two words has takes an edit. */
function kindsIn(shape: string): number {
  let kinds = 0;
  for (let at = 0; at < shape.length; at++) {
    const code = shape.charCodeAt(at);
    kinds |= 1 << (code >= 97 && code <= 122 ? code - 97 : 26 + (code % 6));
  }
  return kinds;
}

function countBits(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** `nearest` for many words, such as the parameters of a large suite. Cheap bounds rule out most IDs unread. */
export function slipFinder(ids: string[]): (word: string) => string | undefined {
  const idsByShape = groupBy(ids, shapeOf);
  const shapes = [...idsByShape.keys()];
  const kinds = Int32Array.from(shapes, kindsIn);

  const candidatesFor = memoize((shape: string): string[] => {
    const edits = Math.max(2, Math.floor(shape.length / 3));
    const own = kindsIn(shape);
    const close: string[] = [];
    for (let at = 0; at < kinds.length; at++) {
      const theirs = kinds[at] as number;
      if (countBits(own & ~theirs) > edits || countBits(theirs & ~own) > edits) continue;
      const other = shapes[at] as string;
      if (Math.abs(other.length - shape.length) <= edits && distance(shape, other) <= edits) close.push(other);
    }
    return close.flatMap((other) => idsByShape.get(other) ?? []);
  });

  return (word) => nearest(word, candidatesFor(shapeOf(word)));
}
