import { visit } from 'jsonc-parser';
import { LineTree } from './line-tree.ts';
import type { LineOf } from './origin.ts';

export function linesInJson(text: string): LineOf {
  const document = new LineTree(1);
  const open = [document];
  /** The entry whose key was just read. Without one, the next value is an item of a list. */
  let entry: LineTree | undefined;

  function begin(line: number): LineTree {
    const parent = open.at(-1) as LineTree;
    const value = entry ?? parent.child(parent.size, line + 1);
    entry = undefined;
    return value;
  }

  visit(
    text,
    {
      onObjectBegin: (_offset, _length, line) => void open.push(begin(line)),
      onArrayBegin: (_offset, _length, line) => void open.push(begin(line)),
      onObjectEnd: () => open.pop(),
      onArrayEnd: () => open.pop(),
      onObjectProperty: (key, _offset, _length, line) => (entry = open.at(-1)?.child(key, line + 1)),
      onLiteralValue: (_value, _offset, _length, line) => begin(line),
    },
    { allowTrailingComma: true },
  );
  return (keys) => document.child(0, 1).lineOf(keys);
}
