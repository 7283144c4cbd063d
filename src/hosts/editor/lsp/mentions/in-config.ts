import { isPair, isScalar, parseDocument, visit } from 'yaml';
import { ID_CHARACTER, type Mention, mentionAt } from './mention.ts';

const NAMING_KEYS = ['requirement', 'requires', 'match', 'refines', 'map'];

/** A term of a selector that is a whole ID: no glob, and no `key=value`. */
const WHOLE_ID = new RegExp(String.raw`(?<=^['"]?!?|\s)${ID_CHARACTER}+(?=\s|['"]?$)|(?<=^['"])(?=['"]$)`, 'gu');

/** The IDs that waivers, decisions and other rules of the config name. */
export function mentionsInConfig(text: string): Mention[] {
  const mentions: Mention[] = [];
  visit(parseDocument(text), {
    Scalar(place, { range }, ancestors) {
      const keys = ancestors.flatMap((node) => (isPair(node) && isScalar(node.key) ? String(node.key.value) : []));
      // Under `map`, the ID is a value whose key is the test's own number.
      const key = keys.at(-2) === 'map' ? 'map' : keys.at(-1);
      if (place === 'key' || !range || !NAMING_KEYS.includes(key ?? '') || keys.includes('params')) return;
      // A quoted value, as in owner="a b c", is no ID.
      const written = text.slice(range[0], range[1]).replace(/=\\?"[^"]*"/g, (value) => '='.repeat(value.length));
      for (const found of written.matchAll(WHOLE_ID))
        mentions.push(mentionAt(range[0] + found.index, found[0], 'config'));
    },
  });
  return mentions;
}
