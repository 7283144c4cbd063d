import { expect, test } from 'vitest';
import { wordWalker } from './word-walker.ts';

// "Aa" and "BB" have the same hash.
test.each(['', 'one', ' a  b a ', 'Aa BB Aa BB', '炉 🔥 炉'])('visits the words of %j', (text) => {
  const visited = [];
  wordWalker((word) => `<${word}>`)(text, (meaning) => visited.push(meaning));
  expect(visited).toEqual(text.split(' ').map((word) => `<${word}>`));
});
