import type { Document, Segment } from '../model/document.ts';
import type { JudgedRequirement } from '../model/report.ts';
import { lookOf } from './appearance.ts';
import { escapeHtml } from './escape.ts';
import type { Site } from './site.ts';

/** Finished HTML, and what the site adds after it. */
export interface BodyPart {
  html: string;
  slot?: 'header' | 'footer';
  requirement?: JudgedRequirement;
  /** The requirement is a phrase, so its footer stands apart from it. */
  inline?: boolean;
}

function startTag(tag: string, id: string, requirement?: JudgedRequirement): string {
  const judged = requirement
    ? ` data-status="${requirement.status}" data-look="${lookOf(requirement)}" data-hash="${requirement.hash}"`
    : '';
  return `<${tag} id="${escapeHtml(id)}" class="upheld-requirement"${judged}>`;
}

function clauseTag({ clauses }: JudgedRequirement, index: number, isLast: boolean): string {
  const state = clauses[index]?.state ?? 'unproven';
  // Where all clauses fare alike, underlining each would only make the text harder to read.
  const standsOut = state === 'failing' || (state === 'unproven' && clauses.some((other) => other.state !== state));
  const classes = `upheld-clause${standsOut ? ' upheld-underlined' : ''}${isLast ? ' upheld-marked' : ''}`;
  return `<span class="${classes}" data-clause="${state}" title="This clause is ${state}">`;
}

/** Fills the slots that are start tags, and cuts the body at those that components fill. */
export function bodyParts({ body }: Document, { requirements }: Site): BodyPart[] {
  const lastOfClause = new Map<string, Segment>();
  for (const segment of body) {
    if (typeof segment !== 'string' && segment.slot === 'clause') {
      lastOfClause.set(`${segment.clause} ${segment.requirement}`, segment);
    }
  }
  const phrases = new Set<string>();
  const parts: BodyPart[] = [];
  let html = '';
  for (const segment of body) {
    if (typeof segment === 'string') {
      html += segment;
      continue;
    }
    const id = segment.requirement;
    const requirement = requirements.get(id);
    if (segment.slot === 'open') {
      if (segment.tag === 'span') phrases.add(id);
      html += startTag(segment.tag, id, requirement);
    } else if (segment.slot === 'clause') {
      const isLast = lastOfClause.get(`${segment.clause} ${id}`) === segment;
      html += requirement ? clauseTag(requirement, segment.clause, isLast) : '<span>';
    } else if (requirement) {
      parts.push({ html, slot: segment.slot, requirement, inline: phrases.has(id) });
      html = '';
    }
  }
  return [...parts, { html }];
}
