import type { Finding, Report } from '../../../model/report.ts';
import { count } from '../../wording/layout.ts';
import { ruleWords } from '../../wording/rules.ts';
import { TERMS } from '../../wording/terms.ts';
import { headline, onTargets, requirementOf, standingFindings } from '../../wording/wording.ts';
import { gateAppearance, type Look } from '../appearance.ts';
import { checkPlace, requirementName } from '../markup/links.ts';
import { markup, withCode } from '../markup/markup.ts';
import { explanation, shortlist } from '../markup/shortlist.ts';
import { unsignedLabel } from '../markup/standing.ts';
import { label, targetLabel } from '../markup/status.ts';
import type { SitePage } from '../page.ts';
import { leadsWithGate } from './lead.ts';
import { groupBy } from '../../../model/group-by.ts';

const defined = (subject: string, meaning: string) =>
  `${subject} is ${meaning.charAt(0).toLowerCase()}${meaning.slice(1)}`;

const WHAT_THE_GATE_IS = defined('The gate', TERMS.Gate);
const ENFORCED = 'It also fails unless each enforced decision is a go.';
const WHAT_A_WAIVER_IS = defined('A waiver', TERMS.Waiver);

function meaningOf({ gate, summary, run }: Report): string {
  if (gate.verdict === 'fails')
    return 'A finding is one reason why the gate fails. Each must be fixed, waived or accepted with a reason.';
  if (gate.verdict !== 'holds') return '';
  const short = summary.partial + summary.gap;
  // A gate that holds can sound shut.
  const calm = gate.findings.length === 0 && !run.partial ? 'Nothing got worse, so CI passes. ' : '';
  if (short > 0) return `${calm}${count(short, 'requirement')} ${short === 1 ? 'does' : 'do'} not pass yet.`;
  if (summary.pass === 0) return 'No requirement applies.';
  return `Every requirement ${run.partial ? 'that was judged ' : summary.excluded ? 'that applies ' : ''}passes.`;
}

function findingItem(page: SitePage, finding: Finding, look: Look) {
  const { rule, message, target, lifted } = finding;
  const id = requirementOf(finding);
  const subject =
    id === undefined ? rule !== 'decision' && finding.file && checkPlace(page, finding) : requirementName(page, id);
  return markup`
    <p class="upheld-line">${label(lifted ? 'holds' : look, ruleWords(rule))} ${subject} ${targetLabel(page, target)}</p>
    <p class="upheld-message">${withCode(message)}</p>
    ${lifted && markup`<p class="upheld-quiet"><b>${lifted.by === 'waiver' ? 'Waived:' : 'Accepted:'}</b> ${lifted.reason}${lifted.approver && ` (by ${lifted.approver}, until ${lifted.expires})`}</p>`}`;
}

/** Each waiver that lifts something, with the findings that it lifts; then those of requirements that are gone. */
function waiverItems(page: SitePage) {
  const { requirements, gate } = page.site.report;
  const waived = gate.findings.filter(({ lifted }) => lifted?.by === 'waiver');
  const findings = groupBy(waived, requirementOf);
  const items = requirements.flatMap(({ id, waivers }) => {
    const active = waivers.filter(({ state }) => state === 'active');
    if (active.length === 0) return [];
    const lifts = findings.get(id)?.map(({ message }) => markup`<p>${withCode(message)}</p>`);
    findings.delete(id);
    const terms = active.map((waiver) => {
      const { by, expires, reason, targets, signed } = waiver;
      return markup`<p class="upheld-quiet">
        <b>Waived${onTargets(targets)}:</b> ${reason} (${signed && 'signed '}by ${by}, until ${expires})${unsignedLabel(waiver)}
      </p>`;
    });
    return markup`<p class="upheld-line">${label('waived', 'waiver')} ${requirementName(page, id)}</p>${lifts}${terms}`;
  });
  return items.concat([...findings.values()].flat().map((finding) => findingItem(page, finding, 'waived')));
}

export function verdictCard(page: SitePage) {
  const { report } = page.site;
  const { verdict, findings } = report.gate;
  const [title, ...rest] = headline(report).text.split(/\.(?: |$)/);
  const meaning = [...rest.filter(Boolean).map((sentence) => `${sentence}.`), meaningOf(report)].join(' ').trim();
  const listed = [...standingFindings(report), ...findings.filter(({ lifted }) => lifted?.by === 'accepted')];
  const waivers = waiverItems(page);
  const terms = [
    WHAT_THE_GATE_IS,
    report.decisions.some(({ enforce }) => enforce) && ENFORCED,
    waivers.length > 0 && WHAT_A_WAIVER_IS,
  ];
  const isMinor = !leadsWithGate(report);
  return markup`<section id="upheld-verdict" class="upheld-verdict${isMinor && ' upheld-minor'}" data-look="${gateAppearance(report).look}"
    data-gate="${verdict}">
    <header><h2><span class="upheld-mark"></span>${title}</h2>${meaning && markup`<p>${meaning}</p>`}${explanation(terms.filter(Boolean).join(' '))}</header>
    ${shortlist(page, 'upheld-verdict', listed, (one) => findingItem(page, one, verdict === 'fails' ? 'failing' : 'partial'))}
    ${waivers.length > 0 && markup`<div id="upheld-waivers">${shortlist(page, 'upheld-waivers', waivers, (item) => item)}</div>`}
  </section>`;
}
