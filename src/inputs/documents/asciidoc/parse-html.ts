import type { ElementContent, Parents, Root, Text } from 'hast';
import { fromParse5 } from 'hast-util-from-parse5';
import { parseFragment } from 'parse5';
import { sanitise } from '../html/sanitise.ts';
import type { Losses } from '../losses.ts';

/** What Asciidoctor writes, and what was typed. Hashes and quotes use the latter, as they do in Markdown. */
const SIGNS = [
  ['&#8201;&#8212;&#8201;', ' -- '],
  ['&#8212;&#8203;', '--'],
  ['&#8230;&#8203;', '...'],
  ['&#8217;', "'"],
  ['&#169;', '(C)'],
  ['&#174;', '(R)'],
  ['&#8482;', '(TM)'],
  ['&#8594;', '->'],
  ['&#8658;', '=>'],
  ['&#8592;', '<-'],
  ['&#8656;', '<='],
].map(([entities = '', typed = ''], index) => ({
  entities,
  typed,
  shown: entities.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(Number(code))),
  // Noncharacters, which Unicode sets aside for this use.
  standIn: String.fromCharCode(0xfdd0 + index),
}));
const ENTITIES = new RegExp(SIGNS.map(({ entities }) => entities).join('|'), 'g');
const STAND_IN = new RegExp(`([${SIGNS.map(({ standIn }) => standIn).join('')}])`, 'g');

const signOf = (written: string) => SIGNS.find(({ standIn, entities }) => standIn === written || entities === written);

function restoreSigns(parent: Parents): void {
  parent.children = (parent.children as ElementContent[]).flatMap((node): ElementContent[] => {
    if (node.type === 'text') {
      return node.value.split(STAND_IN).map((value): Text => {
        const sign = value.length === 1 ? signOf(value) : undefined;
        return sign ? { type: 'text', value: sign.shown, data: { typed: sign.typed } } : { type: 'text', value };
      });
    }
    if (node.type !== 'element') return [node];
    for (const [name, value] of Object.entries(node.properties)) {
      if (typeof value === 'string')
        node.properties[name] = value.replace(STAND_IN, (one) => signOf(one)?.typed ?? one);
    }
    restoreSigns(node);
    return [node];
  });
}

/** The parser takes a step for each character, so it is spared long runs of words, which can open or close nothing. */
const LONG_RUN = /(?<=<p>)[A-Za-z][^<>&"'\r\0]{40,}/g;
const RUN_STAND_IN = /\uFDEF(\d+)\uFDEF/g;

function restoreRuns(parent: Parents, runs: string[]): void {
  const restore = (value: string) => value.replace(RUN_STAND_IN, (_, index) => runs[Number(index)] ?? '');
  for (const node of parent.children) {
    if (node.type === 'text' && node.value.includes('\uFDEF')) node.value = restore(node.value);
    if (node.type === 'element') restoreRuns(node, runs);
  }
}

function parse(html: string): Root {
  const runs: string[] = [];
  // In an attribute's value, a paragraph's tag is none.
  const isSafe = !/\uFDEF|&#(?:0*65007|x0*fdef)|=\s*(?:"[^"]*|'[^']*)<p>/i.test(html);
  const short = isSafe ? html.replace(LONG_RUN, (run) => `\uFDEF${runs.push(run) - 1}\uFDEF`) : html;
  const tree = fromParse5(parseFragment(short)) as Root;
  if (runs.length > 0) restoreRuns(tree, runs);
  return tree;
}

export function parseHtml(html: string, losses?: Losses): Root {
  const marked = html.replace(ENTITIES, (entities) => signOf(entities)?.standIn ?? entities);
  const tree = sanitise(parse(marked), losses);
  if (marked !== html) restoreSigns(tree);
  return tree;
}
