import { printParseErrorCode, visit } from 'jsonc-parser';
import { LIMITS } from '../limits.ts';
import { Malformed } from './malformed.ts';
import { duplicateKey, exactInteger, setField, tooDeep, tooManyValues } from '../plain-data.ts';

/** JSON with comments and trailing commas, exact integers, and the place of each fault. */
export function parseEvents(text: string): unknown {
  const document: unknown[] = [];
  const open: object[] = [];
  let key = '';
  let values = 0;

  function add(value: unknown): void {
    if (++values > LIMITS.values) throw tooManyValues();
    const parent = open.at(-1) ?? document;
    if (Array.isArray(parent)) parent.push(value);
    else setField(parent, key, value);
  }

  function begin(container: object, line: number): void {
    add(container);
    if (open.push(container) > LIMITS.depth) throw tooDeep(line + 1);
  }

  visit(
    text,
    {
      onObjectBegin: (_offset, _length, line) => begin({}, line),
      onArrayBegin: (_offset, _length, line) => begin([], line),
      onObjectEnd: () => open.pop(),
      onArrayEnd: () => open.pop(),
      onLiteralValue(value: unknown, offset, length) {
        const digits = typeof value === 'number' && /^(-?\d{16,})(\.0+)?$/.exec(text.slice(offset, offset + length));
        add(digits ? exactInteger(BigInt(digits[1] as string)) : value);
      },
      onObjectProperty(name, _offset, _length, line) {
        if (Object.hasOwn(open.at(-1) ?? {}, name)) throw duplicateKey(line + 1);
        key = name;
      },
      onError(code, offset, _length, line, column) {
        const isSecondValue =
          printParseErrorCode(code) === 'EndOfFileExpected' && line > 0 && /^[{[]/.test(text.slice(offset));
        if (isSecondValue) {
          throw new Malformed(
            'is not valid JSON: a second value starts here. If it is JSON Lines, read it with evidence.jsonLines().',
            line + 1,
          );
        }
        const cause = printParseErrorCode(code).replace(/\B[A-Z]/g, ' $&');
        throw new Malformed(`is not valid JSON: ${cause.toLowerCase()} at column ${column + 1}.`, line + 1);
      },
    },
    { allowTrailingComma: true },
  );
  return document[0];
}
