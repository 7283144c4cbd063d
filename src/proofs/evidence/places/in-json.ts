import { type JSONPath, type JSONVisitor, visit } from 'jsonc-parser';
import { LineTree } from './line-tree.ts';
import type { LineOf } from './origin.ts';

export function linesInJson(text: string): LineOf {
  const file = new LineTree(1);
  function note(keys: JSONPath, line: number): void {
    let tree = file.child('value', line + 1);
    for (const key of keys) tree = tree.child(key, line + 1);
  }
  const visitor: JSONVisitor = {
    onObjectBegin: (_offset, _length, line, _column, path) => note(path(), line),
    onArrayBegin: (_offset, _length, line, _column, path) => note(path(), line),
    onObjectProperty: (key, _offset, _length, line, _column, path) => note([...path(), key], line),
    onLiteralValue: (_value, _offset, _length, line, _column, path) => note(path(), line),
  };
  visit(text, visitor, { allowTrailingComma: true });
  return (keys) => file.lineOf(['value', ...keys]);
}
