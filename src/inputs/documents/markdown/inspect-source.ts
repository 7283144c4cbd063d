import type { Nodes, Root } from 'mdast';
import { type Diagnostic, problem, warning } from '../../../model/diagnostic.ts';
import type { SourceLine } from '../draft.ts';
import { holdsDemand, indentedDemand } from '../indented-demands.ts';
import { markdownLookalike } from '../markers/lookalikes.ts';

const CLOSING_COLONS = /\n[ \t>]*:{3,}\s*$/;
/** The last two forms are never closed. They are matched so that the search ends, and what they hide is reported. */
const HTML_CODE = /(<!--[^]*?-->|<(pre|code)\b[^]*?<\/\2>)|<!--[^]*|<(?:pre|code)\b[^]*/gi;
const MORE_COLONS = 'An inner ::: ends the requirement, even in code. Give the requirement more colons, as in ::::.';

const blank = (text: string) => text.replace(/.+/g, '`');

function isOpenFence(written: string): boolean {
  const fence = /^(`{3,}|~{3,})/.exec(written)?.[0];
  const lastLine = written.slice(written.lastIndexOf('\n') + 1);
  return fence !== undefined && !(written.includes('\n') && lastLine.replace(/^[\s>]*/, '').startsWith(fence));
}

/** Gives the source less its code and comments, the lines that an open fence swallows, and faults of unclosed blocks. */
export function inspectSource(tree: Root, file: string, source: string) {
  let skipped: SourceLine[] = [];
  const faults: Diagnostic[] = [];
  let prose = '';
  let copied = 0;

  function visit(node: Nodes, inRequirement: boolean): void {
    if (node.type === 'text') return;
    const { line = 1, offset: start = 0 } = node.position?.start ?? {};
    const end = node.position?.end.offset ?? start;
    const written = source.slice(start, end);
    const replace = (text: string) => {
      if (start < copied) return;
      prose += source.slice(copied, start) + text;
      copied = end;
    };
    const unclosed = (what: string, hint: string) =>
      faults.push(problem('unclosed-block', `This ${what} is never closed.`, hint, { file, line }));

    if (node.type === 'inlineCode' && written.includes('\n')) replace(blank(written));
    else if (node.type.startsWith('mdx') && 'value' in node) replace(blank(written));
    else if (node.type === 'html') replace(written.replace(HTML_CODE, (all, closed) => (closed ? blank(all) : all)));
    else if (node.type === 'code') {
      const open = isOpenFence(written);
      if (open && inRequirement) unclosed('code block', MORE_COLONS);
      else if (open && written.split('\n').some((text) => markdownLookalike({ file, line, text }))) {
        unclosed('code block, which hides a marker,', 'End it with the fence that opens it.');
      } else if (open) {
        skipped = skipped.concat(written.split('\n').map((text, index) => ({ file, line: line + index, text })));
      }
      if (!/^(?:```|~~~)/.test(written) && holdsDemand(node.value)) faults.push(indentedDemand({ file, line }));
      replace(blank(written));
    }

    if (node.type === 'paragraph' && /^#{1,6}\u00a0/m.test(written)) {
      const message = 'A no-break space follows the #, so this line is not a heading.';
      faults.push(warning('lost-markup', message, 'Type a plain space there.', { file, line }));
    }

    if (node.type === 'table') {
      const width = node.children[0]?.children.length;
      for (const row of node.children) {
        if (!row.children.slice(width).some(({ children }) => children.length > 0)) continue;
        const message = 'This row has more cells than its header, and the rest of it is left out.';
        const hint = 'Write a bar inside a cell as \\|, in code too, or add the column to the header.';
        faults.push(warning('lost-markup', message, hint, { file, line: row.position?.start.line ?? line }));
      }
    }

    const isRequirement = node.type === 'containerDirective' && node.name === 'requirement';
    if (node.type === 'containerDirective' && (isRequirement || inRequirement) && !CLOSING_COLONS.test(written)) {
      unclosed(`:::${node.name}`, `End it with a line of colons.${inRequirement ? ` ${MORE_COLONS}` : ''}`);
    }
    if (isRequirement && /^[^\n]*\{[^}\n"]*#[^\s}"]*\./.test(written)) {
      const message = 'The #id shorthand ends at a dot, so this ID is cut short.';
      faults.push(problem('malformed-marker', message, 'Write {id="the.id"}.', { file, line }));
    }
    if ('children' in node) for (const child of node.children) visit(child, inRequirement || isRequirement);
  }

  visit(tree, false);
  return { prose: prose + source.slice(copied), skipped, faults };
}
