import type { Literal, Parent } from 'mdast';
import type { Extension as TreeExtension } from 'mdast-util-from-markdown';
import type { Code } from 'micromark-util-types';

/** `r[id]` at the start of a line. It is a token of its own, so that no other syntax can split it. */
export type Rule = Literal & { type: 'rule' };

/** A formula with its delimiters. */
export type Maths = Literal & { type: 'maths' };

/** A rule with the blocks that it covers. */
export interface RuleGroup extends Parent {
  type: 'ruleGroup';
  rule: Rule;
  inline?: boolean;
}

/** A block that frames Markdown: an admonition or tab of MkDocs, or a component of MDX. */
export interface Callout extends Parent {
  type: 'callout';
  /** Such as `warning`. Without it, the block is plain. */
  kind?: string | undefined;
  title?: string | undefined;
}

declare module 'mdast' {
  interface PhrasingContentMap {
    rule: Rule;
    maths: Maths;
  }
  interface RootContentMap {
    rule: Rule;
    maths: Maths;
    ruleGroup: RuleGroup;
    callout: Callout;
  }
}

declare module 'micromark-util-types' {
  interface TokenTypeMap {
    rule: 'rule';
    maths: 'maths';
    mathsData: 'mathsData';
    callout: 'callout';
    calloutHead: 'calloutHead';
  }
}

export const endsLine = (code: Code): boolean => code === null || code < -2;

/** Makes each token of this type a node that holds its source. */
export const literalNodes = (type: 'rule' | 'maths', valueOf = (written: string) => written): TreeExtension => ({
  enter: {
    [type](token) {
      this.enter({ type, value: valueOf(this.sliceSerialize(token)) }, token);
    },
  },
  exit: {
    [type](token) {
      this.exit(token);
    },
  },
});
