import { exactInteger } from '../../plain-data.ts';

/** What a value without quotes or a tag means. */
export type ScalarReader = (text: string) => unknown;

const NULL = /^(~|null|Null|NULL|)$/;
const BOOLEAN = /^(?:(true|True|TRUE)|false|False|FALSE)$/;
const OLD_BOOLEAN = /^(?:(y|Y|yes|Yes|YES|on|On|ON)|n|N|no|No|NO|off|Off|OFF)$/;
const NOT_FINITE = /^(?:([-+]?)\.(inf|Inf|INF)|\.(?:nan|NaN|NAN))$/;
const DECIMAL = /^[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?$/;

/** Most values are words that every version reads as text. */
export const mayBeTyped = (text: string): boolean =>
  text.length <= 5 ? /^([-+.~\dtTfFnNyYoO]|$)/.test(text) : /^[-+.\d]/.test(text);

function common(text: string): unknown {
  if (NULL.test(text)) return null;
  const boolean = BOOLEAN.exec(text);
  if (boolean) return boolean[1] !== undefined;
  const [notFinite, sign, infinite] = NOT_FINITE.exec(text) ?? [];
  if (notFinite === undefined) return text;
  return infinite ? Number(`${sign}Infinity`) : NaN;
}

function withOldBooleans(text: string, otherwise: ScalarReader): unknown {
  const boolean = OLD_BOOLEAN.exec(text);
  return boolean ? boolean[1] !== undefined : otherwise(text);
}

/** Takes a sign and a prefix such as `0x`. A leading zero makes it octal. */
function signedInteger(text: string): number | bigint {
  const size = BigInt(text.replace(/^[-+]/, '').replace(/^0(?=\d)/, '0o'));
  return exactInteger(text.startsWith('-') ? -size : size);
}

/** The core schema of YAML 1.2, section 10.3.2. */
function version12(text: string): unknown {
  if (/^([-+]?\d+|0o[0-7]+|0x[\da-fA-F]+)$/.test(text)) return exactInteger(BigInt(text));
  return DECIMAL.test(text) ? Number(text) : common(text);
}

/** The types `int` and `float` of YAML 1.1. Dates stay text. */
function numbers11(text: string): unknown {
  const digits = text.replaceAll('_', '');
  if (/^[-+]?(0b_*[01][01_]*|0[0-7_]*|[1-9][\d_]*|0x_*[\da-fA-F][\da-fA-F_]*)$/.test(text))
    return signedInteger(digits);
  if (/^[-+]?(\d[\d_]*\.|\._*\d)[\d_]*([eE][-+]\d+)?$/.test(text)) return Number(digits);
  if (!/^[-+]?([1-9][\d_]*(:[0-5]?\d)+|\d[\d_]*(:[0-5]?\d)+\.[\d_]*)$/.test(text)) return common(text);
  const size = digits.split(':').reduce((sum, part) => sum * 60 + Math.abs(Number(part)), 0);
  return text.startsWith('-') ? -size : size;
}

/** Go's YAML library takes the numbers of both versions, but none in base 60. */
function numbersInGo(text: string): unknown {
  const digits = /^[-+\d]/.test(text) ? text.replaceAll('_', '') : text;
  if (/^[-+]?(0b[01]+|0o?[0-7]+|0|[1-9]\d*|0x[\da-f]+)$/i.test(digits)) return signedInteger(digits);
  return DECIMAL.test(digits) ? Number(digits) : common(text);
}

export const READINGS = {
  '1.1': (text) => withOldBooleans(text, numbers11),
  '1.2': version12,
  /** go-yaml 2, which Kubernetes uses. */
  go2: (text) => withOldBooleans(text, numbersInGo),
  /** go-yaml 3, which Compose uses. */
  go3: numbersInGo,
} satisfies Record<string, ScalarReader>;

export type Version = keyof typeof READINGS;
