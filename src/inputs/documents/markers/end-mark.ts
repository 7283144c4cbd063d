import type { Element } from 'hast';
import { type Diagnostic, problem } from '../../../model/diagnostic.ts';
import { elementsOf, remove } from '../html/tree.ts';
import { type Marked, ticket } from '../marker.ts';

/** The `id` of an empty element that goes last into a requirement, before HTML from the spec is parsed. */
export const END_MARK = `end-${ticket(0)}`;

const isEndMark = ({ node }: { node: Element }) => node.properties.id === END_MARK;

/** Takes the end mark out again. If it is not there, HTML in the text has cut the requirement short. */
export function takeEndMark({ id, at, element }: Marked): Diagnostic[] {
  const last = element.children.at(-1);
  const placed = last?.type === 'element' && { node: last, parent: element };
  const end = placed && isEndMark(placed) ? placed : elementsOf(element).findLast(isEndMark);
  if (end) remove(end);
  const hint = 'Pair its tags, or put them in backticks.';
  return end ? [] : [problem('malformed-marker', `HTML inside "${id}" cuts its text short.`, hint, at)];
}
