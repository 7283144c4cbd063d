import type { Document } from '../../model/document.ts';
import { permalink } from '../../model/permalink.ts';
import type { JudgedRequirement } from '../../model/report.ts';
import { counted } from '../appearance.ts';
import type { Page } from '../page.ts';
import { changeNote } from './change.ts';
import { checkCard } from './check.ts';
import { repositoryPlace, requirementLink } from './links.ts';
import { markup, type Markup } from './markup.ts';
import { nextStep, reasonList, statusBadges, waiverNote } from './status.ts';

const SHOWN_REASONS = 3;

export function requirementHeader({ site }: Page, { outline }: Document, requirement: JudgedRequirement) {
  const { id, title, was } = requirement;
  const isFree = (anchor: string) =>
    !site.requirements.has(anchor) && !outline.some((entry) => 'anchor' in entry && entry.anchor === anchor);
  return markup`<span class="upheld-header">
    ${was.filter(isFree).map((former) => markup`<span class="upheld-former" id="${former}"></span>`)}
    <span class="upheld-name">
      ${title && markup`<strong class="upheld-title">${title}</strong> `}<a class="upheld-id" href="#${id}">${id}</a>
    </span> ${statusBadges(requirement)}
    <button class="upheld-cite upheld-scripted" aria-label="Copy citation of ${id}" title="Copy citation"></button>
  </span>`;
}

const fact = (name: string, values: (Markup | string)[]) =>
  values.length > 0 && markup`<dt>${name}</dt><dd>${values}</dd>`;

function facts(page: Page, requirement: JudgedRequirement) {
  const { id, hash, owner, tags, was, codeTags } = requirement;
  const links = (ids: string[] = []) => ids.map((other) => requirementLink(page, other));
  const tagged = (role: string) => codeTags.filter((tag) => tag.role === role).map((tag) => repositoryPlace(page, tag));
  const filters = (name: string, values: string[]) =>
    values.map(
      (value) => markup`<a href="${page.root}matrix/?${String(new URLSearchParams({ [name]: value }))}">${value}</a>`,
    );
  return markup`<dl class="upheld-facts">
    ${fact('Refines', links(requirement.refines))}
    ${fact('Refined by', links(requirement.children))}
    ${fact('Referred to by', links(page.site.referrers.get(id)))}
    ${fact('Implemented in', tagged('implements'))}
    ${fact('Tested in', tagged('verifies'))}
    ${fact('Owner', filters('owner', owner ? [owner] : []))}
    ${fact('Tags', filters('tag', tags))}
    ${fact('Formerly', was.length > 0 ? [was.join(', ')] : [])}
    <dt>Source</dt>
    <dd>${repositoryPlace(page, requirement)} <a href="${page.root}${permalink(id, hash)}">Permalink</a></dd>
  </dl>`;
}

/** `apart`: the footer does not follow its requirement directly, so it has to name it. */
export function requirementFooter(page: Page, requirement: JudgedRequirement, apart: boolean) {
  const { id, status, reasons, checks, clauses, waivers } = requirement;
  const passed = checks.filter(({ outcome }) => outcome === 'pass').length;
  const proven = clauses.filter(({ state }) => state === 'proven').length;
  const summary = [
    checks.length > 0 && `${passed} of ${counted(checks.length, 'check')} passed`,
    clauses.length > 0 && `${proven} of ${counted(clauses.length, 'clause')} proven`,
  ];
  return markup`<div class="upheld-footer" data-for="${id}">
    ${apart && markup`<p>${requirementLink(page, id)}</p>`}
    ${reasonList(reasons, SHOWN_REASONS)}
    ${status !== 'pass' && nextStep(requirement)}
    ${waivers.map(waiverNote)}
    <details class="upheld-evidence">
      <summary><b>${checks.length > 0 ? 'Evidence' : 'Details'}</b> ${summary.filter(Boolean).join(', ')}</summary>
      ${reasonList(reasons.slice(SHOWN_REASONS))}
      ${checks.map((check) => checkCard(page, check))}
      ${page.site.changes.get(id)?.map((change) => changeNote(change))}
      ${facts(page, requirement)}
    </details>
  </div>`;
}
