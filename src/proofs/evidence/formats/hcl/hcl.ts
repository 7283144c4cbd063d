import { Lines, type WithLines } from '../lines.ts';
import { Malformed } from '../malformed.ts';
import { duplicateKey } from '../../plain-data.ts';
import { expressionReader } from './expressions.ts';
import { IDENTIFIER, Scanner } from './scanner.ts';
import type { HclBlock, HclBody } from './types.ts';

/** Reads HCL's native syntax, as its specification gives it. */
export function parse(text: string, file: string): WithLines<HclBody> {
  if (/^\s*\{\s*"/.test(text)) throw new Malformed('is JSON. Read it with evidence.json().', 1);
  const scanner = new Scanner(text.replace(/\r\n?/g, '\n'));
  const lines = new Lines();
  const expressions = expressionReader(scanner, lines);

  function labelsOf(): string[] {
    const labels: string[] = [];
    while (!scanner.take(/\{/y)) {
      const label = scanner.take(/"/y) ? expressions.label() : scanner.expect(IDENTIFIER, '"=" or "{"');
      labels.push(label ?? scanner.fail('a label cannot hold ${…}'));
    }
    return labels;
  }

  /** A check that looks for the blocks of a type must find the ones that `dynamic` makes too. */
  function generated({ id, labels: [type = ''], attributes, blocks }: HclBlock, line: number): HclBlock[] {
    const content =
      blocks.find((one) => one.type === 'content') ?? scanner.fail('a dynamic block lacks its content', line);
    const forEach: unknown = attributes.for_each ?? scanner.fail('a dynamic block lacks its for_each', line);
    if (Object.keys(forEach as object).length === 0) return [];
    return [lines.item({ ...content, id, type, labels: attributes.labels ?? [], forEach }, line)];
  }

  /** `address` names the block around it, and is empty at the top. */
  function block(type: string, address: string[], isContent: boolean): HclBlock[] {
    const { line } = scanner;
    const labels = labelsOf();
    const isDynamic = type === 'dynamic' && labels.length === 1 && address.length > 0;
    const own = isContent ? address : [...address, ...(isDynamic ? [] : [type]), ...labels];
    const inner = scanner.deeper(() => body(own, line, isDynamic));
    const read = { id: `${file} ${own.join('.')}`, type, labels, ...inner };
    return isDynamic ? generated(read, line) : [lines.item(read, line)];
  }

  function body(address: string[], opened?: number, isDynamic = false): HclBody {
    const found: HclBody = { attributes: {}, blocks: [] };
    const isOneLine = opened !== undefined && !scanner.take(/\n/y);
    for (;;) {
      scanner.skipBlanks(!isOneLine);
      const { line } = scanner;
      if (opened !== undefined && scanner.take(/\}/y)) return found;
      if (scanner.at === scanner.text.length)
        return opened ? scanner.fail('this block is never closed', opened) : found;
      const name = scanner.expect(IDENTIFIER, 'an attribute or a block');
      if (!scanner.take(/=/y)) found.blocks.push(...block(name, address, isDynamic && name === 'content'));
      else if (Object.hasOwn(found.attributes, name)) throw duplicateKey(line);
      else lines.set(found.attributes, name, expressions.valueOf([...address, name].join('.')), line);
      if (isOneLine) scanner.expect(/(?=\})/y, '"}"');
      else scanner.expect(/\n|$/y, 'a new line');
    }
  }

  return lines.placed(body([]));
}
