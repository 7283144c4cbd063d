import type { Element } from 'hast';
import { hasClass } from './tree.ts';

export interface Formula {
  source: string;
  notation: 'tex' | 'asciimath';
  display: boolean;
  /** The document asks for a number on every formula. */
  numbered?: boolean;
}

const DELIMITED = /^\s*(?:\$\$([^]*)\$\$|\\\[([^]*)\\\]|\\\$([^]*)\\\$|\\\(([^]*)\\\)|\$([^]*)\$)\s*$/;

/** Both parsers give maths as a `span.maths` that holds it with its delimiters. */
export function formulaOf(node: Element): Formula | undefined {
  const [only] = node.children;
  if (only?.type !== 'text' || node.children.length > 1 || !hasClass(node, 'maths')) return undefined;
  const [, dollars, brackets, asciimath, parentheses, dollar] = DELIMITED.exec(only.value) ?? [];
  const source = dollars ?? brackets ?? asciimath ?? parentheses ?? dollar;
  if (source === undefined) return undefined;
  const display = (dollars ?? brackets) !== undefined || hasClass(node, 'display');
  return {
    source,
    notation: asciimath === undefined ? 'tex' : 'asciimath',
    display,
    numbered: hasClass(node, 'numbered'),
  };
}
