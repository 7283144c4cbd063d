import { type Diagnostic, problem, warning } from '../../model/diagnostic.ts';
import { nearest } from '../../model/nearest.ts';
import type { DraftRequirement } from './draft.ts';
import { collapse } from './html/tree.ts';
import { isId, type Marked } from './marker.ts';

const KNOWN = ['gap', 'owner', 'action', 'tags', 'was', 'refines'];
const OF_ASCIIDOC = new Set(['id', 'role', 'style', 'title']);
const LONGEST_ID = 200;
const CURLY_QUOTE = /^[“”‘’„]/;

const listOf = (value = ''): string[] => (value ? [...new Set(value.split(',').map(collapse).filter(Boolean))] : []);

export function fieldsOf({ gap, owner, action, tags, was, refines }: Marked['attributes']) {
  return {
    // An empty `gap` still declares one; dropping it would show more than is known.
    ...(gap !== undefined && { gap: collapse(gap) || 'No reason given' }),
    ...(owner && { owner: collapse(owner) }),
    ...(action && { action: collapse(action) }),
    tags: listOf(tags),
    was: listOf(was),
    refines: listOf(refines),
  } satisfies Partial<DraftRequirement>;
}

export function idFault({ id, at }: Marked): Diagnostic | undefined {
  if (id === '') {
    const hint = 'Add id="the.id". In AsciiDoc, [[…]] cannot hold an ID that starts with a digit or has a slash.';
    return problem('missing-id', 'This requirement has no ID.', hint, at);
  }
  if (id.length > LONGEST_ID) {
    return problem('invalid-id', `This ID is over the limit of ${LONGEST_ID} characters.`, 'Shorten it.', at);
  }
  if (isId(id)) return undefined;
  const hint = CURLY_QUOTE.test(id)
    ? 'Replace the curly quotes with straight ones.'
    : 'An ID is letters and digits joined by . _ - : or /.';
  return problem('invalid-id', `"${id}" is not a valid ID.`, hint, at);
}

/** Other tools have attributes of their own, so only what seems meant for Upheld is reported. */
export function attributeFaults({ attributes, at }: Marked): Diagnostic[] {
  return Object.entries(attributes).flatMap(([name, value]) => {
    if (KNOWN.includes(name)) {
      const hint = 'Replace the curly quotes with straight ones.';
      return CURLY_QUOTE.test(value) ? problem('malformed-marker', `The value of ${name} is cut short.`, hint, at) : [];
    }
    if (name === 'status') {
      const hint = 'Only checks decide a status. For a known gap, write gap="why".';
      return warning('unknown-attribute', 'The attribute "status" has no effect.', hint, at);
    }
    const meant = !OF_ASCIIDOC.has(name) && nearest(name, KNOWN);
    return meant && meant[0] === name[0]?.toLowerCase()
      ? warning('unknown-attribute', `The attribute "${name}" has no effect.`, `Did you mean "${meant}"?`, at)
      : [];
  });
}
