import { tagsIn } from '../../../../commands/editing.ts';
import { type Mention, mentionsInList } from './mention.ts';

/** Looser than a tag, since one that is being typed has no end yet. */
const OPENING =
  /(@relation[({])(?:([^(){}]{0,2000})[)}]|([^(){}\n]*))|((?<![\w.])r\[(?:impl|verify)[ \t])([^\]\r\n]*)\]?/g;

/** The IDs in code tags. Only those that a run would also read count as tags. */
export const mentionsInSource = (file: string, text: string): Mention[] =>
  [...text.matchAll(OPENING)].flatMap((found) => {
    const [whole, relation, closed, open, rule = '', ruleList = ''] = found;
    const read = new Set(tagsIn(file, whole).map(({ requirement }) => requirement));
    return mentionsInList(closed ?? open ?? ruleList, found.index + (relation ?? rule).length, 'unfinished').map(
      (one) => (read.has(one.id) ? { ...one, role: 'tag' } : one),
    );
  });
