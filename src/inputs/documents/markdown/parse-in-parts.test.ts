import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parserFor } from './parser.ts';
import { parseInParts } from './parse-in-parts.ts';

// prettier-ignore
const BLOCKS = [
  '# Head', 'Prose with [a], [b c][] and a note[^n].', 'Title\n===', '- item', '  more', '> quote', '```', '<!--', '-->',
  ':::requirement{id="a"}\n\nIn.\n\n:::', '[a]: /one', '[B\nC]: /two', '[^n]: Note [a].', 'a | b\n--|--', 'r[x.y]', '    code', '$$', '!!! note',
];

const shapeOf = (tree) =>
  JSON.parse(JSON.stringify(tree.children, (key, value) => (key === 'position' ? value.start : value)));

test('parts give the tree that the whole text gives', async () => {
  const blocks = fc.array(fc.tuple(fc.constantFrom(...BLOCKS), fc.constantFrom('\n', '\n\n', '\n\n')), {
    minLength: 5,
    maxLength: 30,
  });
  await fc.assert(
    fc.asyncProperty(blocks, fc.integer({ min: 1, max: 40 }), async (chosen, partLength) => {
      const source = chosen.flat().join('');
      const { parse } = await parserFor(source);
      expect(shapeOf(parseInParts(source, parse, partLength))).toEqual(shapeOf(parse(source, 0)));
    }),
    { seed: 7, numRuns: 200 },
  );
});
