import { type AST, parseTOML } from 'toml-eslint-parser';
import { LineTree } from './line-tree.ts';
import type { LineOf } from './origin.ts';

const descend = (from: LineTree, keys: (string | number)[], { loc }: AST.TOMLNode) =>
  keys.reduce((tree, key) => tree.child(key, loc.start.line), from);

function addEntry(table: LineTree, entry: AST.TOMLKeyValue): void {
  const keys = entry.key.keys.map((key) => (key.type === 'TOMLBare' ? key.name : key.value));
  addValue(descend(table, keys, entry), entry.value);
}

function addValue(tree: LineTree, value: AST.TOMLContentNode): void {
  if (value.type === 'TOMLInlineTable') for (const entry of value.body) addEntry(tree, entry);
  if (value.type === 'TOMLArray') value.elements.forEach((item, index) => addValue(descend(tree, [index], item), item));
}

/** smol-toml, which reads the values, keeps no positions. */
export function linesInToml(text: string): LineOf {
  const root = new LineTree(1);
  const [{ body }] = parseTOML(text, { tomlVersion: '1.1' }).body;
  for (const part of body) {
    if (part.type === 'TOMLKeyValue') addEntry(root, part);
    else for (const entry of part.body) addEntry(descend(root, part.resolvedKey, part), entry);
    // A table may be empty, or have its header after that of a table inside it.
    if (part.type === 'TOMLTable') descend(root, part.resolvedKey, part).line = part.loc.start.line;
  }
  return (keys) => root.lineOf(keys);
}
