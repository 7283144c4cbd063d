import { type Diagnostic, formatPlace, type Place } from '../../../model/diagnostic.ts';
import type { ReleaseChange } from '../../../model/difference.ts';
import { permalink } from '../../../model/permalink.ts';
import type { Blocker, Change, DiffPart, Finding, JudgedDecision, Report } from '../../../model/report.ts';
import { isAboutChange, settlingCommand, summariseChange } from '../../wording/change-summary.ts';
import { changesInOrder, describeReach, diffText, signedLines, withContext } from '../../wording/changes.ts';
import { describeFailures, describeHiddenInFailures } from '../../wording/failures.ts';
import { capped, count, indent, number, page } from '../../wording/layout.ts';
import { markdownLink, markdownText } from '../../wording/markdown-text.ts';
import { oneLine } from '../../wording/plain-text.ts';
import type { ReporterOptions } from '../reporter.ts';
import { siteLink } from '../../../model/site-link.ts';
import { describeNextSteps, describeStandings, describeTargets, partsOf } from '../../wording/targets.ts';
import * as wording from '../../wording/wording.ts';
import { groupBy } from '../../../model/group-by.ts';

/** A comment on GitHub stops at 65,536 characters. No section may take more than its share, so all of them show. */
const SECTION_BYTES = 7_000;
const LONGEST_TEXT = 300;
const SHOWN_ITEMS = 50;
const SHOWN_DETAILS = 3;
const SHOWN_DIFF_PARTS = 40;
const SHOWN_DIFF_LINES = 8;

type Link = (id: string) => string;

const text = (value: string) => markdownText(oneLine(value, LONGEST_TEXT));
const longText = (value: string) => markdownText(oneLine(value, 3 * LONGEST_TEXT));
const at = (place: Place) => (place.file ? ` (${text(formatPlace(place))})` : '');

/** A list item opens with a label of ours, so that users' text never starts a line. */
const item = (label: string, rest: string) => `- **${label}** ${rest}`;
const details = (lines: string[], limit = SHOWN_DETAILS) =>
  indent(capped(lines, limit, String).map((line) => `- ↳ ${line}`));

function section<T>(title: string, items: T[], render: (each: T) => string[]): string[] {
  if (!items.length) return [];
  const shown: string[] = [];
  let room = SECTION_BYTES;
  for (const each of items.slice(0, SHOWN_ITEMS)) {
    const lines = render(each);
    // An item that is too long for what is left keeps its first line.
    const entry = [lines.join('\n'), ...lines.slice(0, 1)].find((option) => Buffer.byteLength(option) < room);
    if (entry === undefined) break;
    room -= Buffer.byteLength(entry) + 1;
    shown.push(entry);
  }
  const rest = items.length - shown.length;
  return [`### ${title} (${number(items.length)})`, '', ...shown, ...(rest ? [`- … and ${number(rest)} more`] : [])];
}

const tagged = (kind: 'added' | 'removed', markdown: string) =>
  kind === 'added' ? `<ins>${markdown}</ins>` : `<del>${markdown}</del>`;

function wordDiff(diff: DiffPart[]): string {
  const parts = withContext(diff).map((part) => {
    const words = diffText(part);
    if (part.kind === 'same') return markdownText(words);
    return tagged(part.kind, words.length > LONGEST_TEXT ? text(words) : markdownText(words));
  });
  return parts.slice(0, SHOWN_DIFF_PARTS).join('') + (parts.length > SHOWN_DIFF_PARTS ? ' …' : '');
}

function diffDetails(change: ReleaseChange): string[] {
  const lines = signedLines(change).flatMap(({ kind, text: line }) =>
    kind === 'same' ? [] : tagged(kind, text(line.slice(2))),
  );
  return lines.length === 0 && change.diff ? [wordDiff(change.diff)] : capped(lines, SHOWN_DIFF_LINES, String);
}

export function changeItem(change: ReleaseChange, link: Link = text): string[] {
  const { id, kind, target, message, reason } = change;
  const lines = [
    ...(reason ? [`Reason: ${text(reason)}`] : []),
    ...describeReach(change).map(text),
    ...diffDetails(change),
  ];
  return [
    item(kind, `${link(id)}${markdownText(wording.onTargets(target))}: ${text(message)}`),
    ...details(lines, lines.length),
  ];
}

function diagnosticSection(title: string, diagnostics: Diagnostic[], severity: Diagnostic['severity']): string[] {
  const matching = diagnostics.filter((one) => one.severity === severity);
  return section(title, matching, (one) => [item(text(one.code), `${text(one.message)}${at(one)} ${text(one.hint)}`)]);
}

function decisionItem(decision: JudgedDecision, report: Report, link: Link): string[] {
  const blockerLines = (blocker: Blocker): string[] =>
    partsOf(blocker, report).flatMap((part) => {
      const nextStep = wording.describeNextStep(part);
      const line = `${link(part.id)} (${text(wording.describeBlockerState(part))}): ${text(part.reason)}`;
      return [
        line + (nextStep && ` — ${text(nextStep)}`),
        ...(part.causes ?? []).slice(0, SHOWN_DETAILS).flatMap(blockerLines),
      ];
    });
  const scope = wording.describeDecisionScope(decision);
  return [
    item(decision.verdict, text(decision.title) + (scope && ` (${text(scope)})`)),
    ...details(
      capped(decision.blockers, 10, (one) => capped(blockerLines(one), 5, String)),
      Infinity,
    ),
  ];
}

const findingItem = (finding: Finding) =>
  item(finding.environmental ? 'blocked' : finding.rule, longText(wording.describeFinding(finding)) + at(finding));

const isWaiver = ({ kind }: Change) => kind === 'waiver-added';
const isNoWaiver = (change: Change) => !isWaiver(change);
const changeSection = (title: string, changes: Change[], link: Link) =>
  section(title, changes, (change) => changeItem(change, link));

/** What a change did, with one line for all that it left as it was. */
function changeSections(report: Report, link: Link): string[][] {
  const { findings, accepted, fallen, mended, changes, decisions, diagnostics, standing } = summariseChange(report);
  const waivers = capped(wording.waiversInForce(report), SHOWN_DETAILS, (line) => `**Waived:** ${text(line)}`);
  return [
    section('Findings', findings, (finding) => [
      findingItem(finding),
      ...details([`To settle it: <code>${text(settlingCommand(finding, report))}</code>`]),
    ]),
    diagnosticSection('Errors', diagnostics, 'error'),
    section('New failures', fallen, (requirement) => [
      item(requirement.status, `${link(requirement.id)} ${text(wording.captionOf(requirement))}`),
      ...details(
        [
          ...describeFailures(requirement),
          ...requirement.checks.flatMap(({ missing }) => missing.map((one) => `missing: ${one}`)),
        ].map(text),
        5,
      ),
      ...details(describeHiddenInFailures(requirement).map(text)),
    ]),
    changeSection('Mended failures', mended, link),
    changeSection('⚠️ Waivers added', changes.filter(isWaiver), link),
    section('Accepted with a reason', accepted, (finding) => [
      findingItem(finding),
      ...details([`Reason: ${text(finding.lifted?.reason ?? '')}`]),
    ]),
    changeSection('Changes', changes.filter(isNoWaiver), link),
    section('Decisions', decisions, (decision) => decisionItem(decision, report, link)),
    diagnosticSection('Warnings', diagnostics, 'warning'),
    waivers.map((line) => `- ${line}`),
    [`${longText(standing)} ${text(wording.describeRun(report))}.`],
  ];
}

function judgedSections(report: Report, link: Link): string[][] {
  const changes = changesInOrder(report);
  const short = wording.shortOfPass(report);
  return [
    section('Findings', wording.standingFindings(report), (finding) => [findingItem(finding)]),
    changeSection('⚠️ Waivers added', changes.filter(isWaiver), link),
    section('Waivers in force', wording.waiversInForce(report), (line) => [item('waived', text(line))]),
    section('Decisions', report.decisions, (decision) => decisionItem(decision, report, link)),
    changeSection('Changes', changes.filter(isNoWaiver), link),
    section('Not upheld', short, (requirement) => {
      const { id, status, waivers } = requirement;
      const [worst = '', ...others] = wording.describeReasons(requirement);
      const lines = [
        ...[describeStandings(requirement)].filter(Boolean),
        ...waivers.map(wording.describeWaiver),
        ...[describeNextSteps(requirement)].filter(Boolean),
        ...describeFailures(requirement),
        ...others,
      ];
      return [
        item(status, `${link(id)} ${text(wording.captionOf(requirement))} — ${text(worst)}`),
        ...details(lines.map(text), 5),
        ...details(describeHiddenInFailures(requirement).map(text)),
      ];
    }),
    section('Not applicable', [...groupBy(report.excluded ?? [], wording.describeExclusion)], ([why, all]) => [
      item(count(all.length, 'requirement'), text(why)),
      ...details([capped(all, 10, ({ id }) => link(id)).join(', ')]),
    ]),
  ];
}

/** A summary for a pull request, worst first. */
export function renderMarkdown(report: Report, { siteUrl }: ReporterOptions): string {
  const { tone, text: verdict } = wording.headline(report);
  const heading = [`## ${{ good: '✅', unsure: '⚠️', bad: '❌' }[tone]} Upheld: ${text(verdict)}`];
  const errors = diagnosticSection('Errors', report.diagnostics, 'error');
  const warnings = diagnosticSection('Warnings', report.diagnostics, 'warning');
  if (report.gate.verdict === 'invalid') return page([heading, errors, warnings]);

  const folders = new Map(
    [...report.requirements, ...(report.excluded ?? []), ...report.removed].map((one) => [one.id, one.permalinkFolder]),
  );
  const link = (id: string) =>
    siteUrl ? markdownLink(text(id), siteLink(siteUrl, permalink(id, undefined, folders.get(id)))) : text(id);
  if (isAboutChange(report)) return page([heading, ...changeSections(report, link)]);
  const targets = section('Targets', describeTargets(report), (line) => [item('target', text(line))]);
  const summary = [`${wording.describeSummary(report)}. ${text(wording.describeRun(report))}.`];
  return page([heading, summary, targets, errors, ...judgedSections(report, link), warnings]);
}
