import type { Extension as TreeExtension } from 'mdast-util-from-markdown';
import type { Code, Construct, Extension, State } from 'micromark-util-types';
import { isCallout } from '../html/admonition.ts';
import { type Callout, endsLine } from './own-nodes.ts';

const HEAD =
  /^(?:(?:!!!|\?\?\?\+?) ?([a-z][\w-]*)(?: inline(?: end)?)?|===[!+]{0,2}(?= +"))(?: +"(.*)"| +(\S.*?))?\s*$/i;
const INDENT = 4;

const isSpace = (code: Code) => code === 32 || code === -1 || code === -2;

/** A line goes on with the block if it is indented or blank. */
const continuation: Construct = {
  tokenize(effects, ok, nok) {
    let size = 0;
    return function indent(code: Code): State | undefined {
      if (size < INDENT && isSpace(code)) {
        if (size++ === 0) effects.enter('linePrefix');
        effects.consume(code);
        return indent;
      }
      if (size < INDENT && !endsLine(code)) return nok(code);
      // Not a prefix, which the blocks inside would count as their own indentation.
      if (size > 0) effects.exit('linePrefix').type = 'whitespace';
      return ok(code);
    };
  },
};

const callout: Construct = {
  continuation,
  exit: (effects) => void effects.exit('callout'),
  tokenize(effects, ok, nok) {
    let written = '';
    effects.enter('callout', { _container: true });
    effects.enter('calloutHead');
    return function head(code: Code): State | undefined {
      if (code === null || endsLine(code)) {
        effects.exit('calloutHead');
        // Other words after the signs are an exclamation.
        const [whole, kind = '', , bare] = HEAD.exec(written) ?? [];
        return (whole && (!bare || isCallout(kind)) ? ok : nok)(code);
      }
      written += code < 0 ? ' ' : String.fromCharCode(code);
      effects.consume(code);
      return head;
    };
  },
};

export const calloutSyntax: Extension = { document: { 33: callout, 61: callout, 63: callout } };

export const calloutFromMarkdown: TreeExtension = {
  enter: {
    callout(token) {
      this.enter({ type: 'callout', children: [] }, token);
    },
    calloutHead(token) {
      const [, kind, quoted, bare] = HEAD.exec(this.sliceSerialize(token)) ?? [];
      Object.assign(this.stack.at(-1) as Callout, { kind, title: quoted ?? bare });
    },
  },
  exit: {
    callout(token) {
      this.exit(token);
    },
  },
};
