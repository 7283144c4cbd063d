import { type Diagnostic, formatPlace, isProblem, type Place } from '../model/diagnostic.ts';
import { permalink } from '../model/permalink.ts';
import type { Change, DiffPart, JudgedDecision, Report } from '../model/report.ts';
import { changesByKind, withContext } from './changes.ts';
import { capped, indent, number, page } from './layout.ts';
import { markdownLink, markdownText } from './markdown-text.ts';
import { oneLine } from './plain-text.ts';
import type { ReporterOptions } from './reporters.ts';
import { siteLink } from '../model/site-link.ts';
import * as wording from './wording.ts';

/** A comment on GitHub stops at 65,536 characters. No section may take more than its share, so all of them show. */
const SECTION_BYTES = 7_000;
const LONGEST_TEXT = 300;
const SHOWN_ITEMS = 50;
const SHOWN_DETAILS = 3;
const SHOWN_DIFF_PARTS = 40;

const text = (value: string) => markdownText(oneLine(value, LONGEST_TEXT));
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

function wordDiff(diff: DiffPart[]): string {
  const tags = { removed: 'del', added: 'ins' };
  const parts = withContext(diff).map(({ kind, text: words }) =>
    kind === 'same'
      ? markdownText(words)
      : `<${tags[kind]}>${words.length > LONGEST_TEXT ? text(words) : markdownText(words)}</${tags[kind]}>`,
  );
  return parts.slice(0, SHOWN_DIFF_PARTS).join('') + (parts.length > SHOWN_DIFF_PARTS ? ' …' : '');
}

const diagnosticItem = (diagnostic: Diagnostic) => [
  item(text(diagnostic.code), `${text(diagnostic.message)}${at(diagnostic)} ${text(diagnostic.hint)}`),
];

function judgedSections(report: Report, link: (id: string) => string): string[][] {
  const changeItem = ({ id, kind, message, diff, reason }: Change) => [
    item(kind, `${link(id)}: ${text(message)}`),
    ...details([...(diff ? [wordDiff(diff)] : []), ...(reason ? [`Reason: ${text(reason)}`] : [])]),
  ];
  const decisionItem = ({ title, verdict, enforce, blockers }: JudgedDecision) => [
    item(verdict, `${text(title)}${enforce ? ' (enforced)' : ''}`),
    ...details(
      blockers.map((blocker) => {
        const state = `${blocker.status}${blocker.waived ? ', waived' : ''}`;
        const nextStep = wording.describeNextStep(blocker);
        return `${link(blocker.id)} (${state}): ${text(blocker.reason)}${nextStep && ` — ${text(nextStep)}`}`;
      }),
      10,
    ),
  ];
  const changes = changesByKind(report).flatMap(([, group]) => group);
  const isWaiver = ({ kind }: Change) => kind === 'waiver-added';
  const short = wording.shortOfPass(report);
  return [
    section('Findings', wording.standingFindings(report), (finding) => [
      item(finding.environmental ? 'blocked' : finding.rule, text(wording.describeFinding(finding)) + at(finding)),
    ]),
    section('⚠️ Waivers added', changes.filter(isWaiver), changeItem),
    section('Decisions', report.decisions, decisionItem),
    section(
      'Changes',
      changes.filter((change) => !isWaiver(change)),
      changeItem,
    ),
    section('Not upheld', short, (requirement) => {
      const { id, title, status, waivers } = requirement;
      const [worst = '', ...others] = wording.describeReasons(requirement);
      const lines = [
        ...waivers.map(wording.describeWaiver),
        ...[wording.describeNextStep(requirement)].filter(Boolean),
        ...wording.describeFailures(requirement),
        ...others,
      ];
      return [item(status, `${link(id)} ${text(title)} — ${text(worst)}`), ...details(lines.map(text), 5)];
    }),
  ];
}

/** A summary for a pull request, worst first. */
export function renderMarkdown(report: Report, { siteUrl }: ReporterOptions): string {
  const { tone, text: verdict } = wording.headline(report);
  const heading = [`## ${{ good: '✅', unsure: '⚠️', bad: '❌' }[tone]} Upheld: ${text(verdict)}`];
  const errors = section('Errors', report.diagnostics.filter(isProblem), diagnosticItem);
  const warnings = section(
    'Warnings',
    report.diagnostics.filter((each) => !isProblem(each)),
    diagnosticItem,
  );
  if (report.gate.verdict === 'invalid') return page([heading, errors, warnings]);

  const link = (id: string) => (siteUrl ? markdownLink(text(id), siteLink(siteUrl, permalink(id))) : text(id));
  const summary = [`${wording.describeSummary(report)}. ${text(wording.describeRun(report))}.`];
  return page([heading, summary, errors, ...judgedSections(report, link), warnings]);
}
