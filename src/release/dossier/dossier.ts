import { formatPlace } from '../../model/diagnostic.ts';
import { type Manifest, PACKED } from '../../model/pack.ts';
import type { Blocker, JudgedDecision, Report } from '../../model/report.ts';
import { markup, type Value } from '../../outputs/site/markup/markup.ts';
import { leadingDecision } from '../../outputs/wording/decisions.ts';
import { exclusionsIn } from '../../outputs/wording/exclusions.ts';
import { count } from '../../outputs/wording/layout.ts';
import { printable } from '../../outputs/wording/plain-text.ts';
import {
  describeFinding,
  describeNextStep,
  describeTakenOnTrust,
  describeSummary,
  headline,
} from '../../outputs/wording/wording.ts';
import { describeTarget, partsOf } from '../../outputs/wording/targets.ts';
import { TERMS } from '../../outputs/wording/terms.ts';
import { badge, code, fileLinksOf, linkTo, list, quotation, table } from './parts.ts';
import { requirementPart, statusBadge } from './requirement.ts';
import { signOffTable } from './sign-offs.ts';
import { DOSSIER_STYLE } from './style.ts';

const MOST_REPEATED = 10;

const DOSSIER_TERMS = {
  ...TERMS,
  Receipt: 'The record of a file that a check read, or of a program that it ran.',
  Text: 'Each requirement is quoted as plain text, which is what its hash and any sign-off cover. The site shows it formatted.',
  Target: 'One product or project that is held to the requirements. Each has its own statuses.',
  Decision: 'A question of whether to go ahead, with the requirements that it needs.',
  Exclusion:
    'A requirement that an approver marked as not applicable. It was not checked, and does not count as a pass.',
};

function sandboxOf({ run: { sandbox } }: Report): string {
  if (!sandbox) return 'None: no check ran.';
  if (sandbox.backend === 'unsandboxed') return 'None: the checks ran directly on the host.';
  const weak =
    sandbox.backend === 'node' ? " (Node's permission model, which the operating system does not enforce)" : '';
  return `${sandbox.backend}${sandbox.image ? `, in the image ${sandbox.image}` : weak}`;
}

function factsOf(report: Report, { project, signer, withEvidence }: Manifest): Value[][] {
  const { run, standards = {} } = report;
  return [
    ...(project ? [['Project', project]] : []),
    ['Commit', run.commit ? code(run.commit) : 'None: the project was not in git.'],
    ['Judged', `${run.startedAt.slice(0, 19).replace('T', ' ')} UTC, by Upheld ${run.upheld}`],
    ['Sandbox', sandboxOf(report)],
    ['Result', describeSummary(report)],
    ...Object.entries(standards).map(([name, { source, ref, commit }]) => [
      'Standard',
      [name, source, ref, commit].filter(Boolean).join(', '),
    ]),
    [
      'Evidence',
      withEvidence
        ? `In ${PACKED.project}, except for any files listed as left out.`
        : 'Not included. Each file is listed with its hash.',
    ],
    [
      'Signature',
      `${signer ? `The pack states that ${signer} signed it` : 'The pack is not signed'}. ${PACKED.readme} says how to verify it.`,
    ],
  ];
}

function decisionPart(decision: JudgedDecision, report: Report, told: Set<string>): Value {
  const { title, verdict, atLeast, requirements, excluded, blockers, targets } = decision;
  const keyOf = ({ id, targets: on, reason }: Blocker) => `${id} ${on} ${reason}`;
  // A short list is repeated, so that each decision reads alone.
  const fresh = blockers.length > MOST_REPEATED ? blockers.filter((one) => !told.has(keyOf(one))) : blockers;
  for (const one of fresh) told.add(keyOf(one));
  const rows = fresh
    .flatMap((blocker) => partsOf(blocker, report))
    .map((one) => [
      [linkTo(one.id), one.targets && ` on ${one.targets.join(', ')}`],
      [badge(one.status), one.waived && ', waived'],
      ...[one.reason, describeNextStep(one)],
    ]);
  const trusted = describeTakenOnTrust(decision);
  const repeated = blockers.length - fresh.length;
  const needs = `${count(requirements.length, 'requirement')} to be ${atLeast === 'pass' ? 'pass' : 'at least partial'}`;
  return markup`<h3>${title}</h3>
    <p>${badge(verdict)}. It needs ${needs}${targets && ` on ${targets.join(', ')}`}.${!!excluded && `  It leaves out ${excluded} as not applicable.`}${trusted && ` It rests on ${trusted}.`}</p>
    ${table({ 'Held back by': 22, Status: 12, Why: 38, 'Who acts': 28 }, rows)}
    ${repeated > 0 && markup`<p>It is also held back by ${count(repeated, 'requirement')} listed under an earlier decision.</p>`}`;
}

const section = (title: string, content: Value): Value =>
  markup`<section><h2>${title}</h2>${content || markup`<p>None.</p>`}</section>`;

const author = ({ by, signed }: { by: string; signed?: true }) => `${by}, ${signed ? 'signed' : 'unsigned'}`;

function exceptionSections(report: Report): Value[] {
  const exclusions = exclusionsIn(report).map((one) => [
    [one.id, one.target && ` on ${one.target}`],
    ...[[one.title && markup`<b>${one.title}</b>`, !one.target && quotation(one.text)], one.reason, author(one)],
  ]);
  const waivers = report.requirements
    .flatMap((requirement) => requirement.waivers)
    .map((one) => [
      [linkTo(one.requirement), one.targets && ` on ${one.targets.join(', ')}`],
      one.reason,
      author(one),
      one.expires,
      one.state,
    ]);
  const findings = report.gate.findings.map((one) => [
    describeFinding(one),
    one.lifted ? `${one.lifted.by === 'waiver' ? 'Waived' : 'Accepted'}: ${one.lifted.reason}` : 'It stands.',
  ]);
  const removed = report.removed.map(({ id, date, reason }) => [id, date, reason]);
  return [
    findings.length > 0 && section('Findings of the gate', table({ Finding: 65, State: 35 }, findings)),
    section('Exclusions', table({ Requirement: 18, Text: 40, Reason: 27, By: 15 }, exclusions)),
    section('Waivers', table({ Requirement: 22, Reason: 35, By: 16, Until: 13, State: 14 }, waivers)),
    removed.length > 0 && section('Removed requirements', table({ Requirement: 25, Date: 15, Reason: 60 }, removed)),
  ];
}

/** As on the overview, the worst news comes first. */
function verdictLines(report: Report): Value {
  const { tone, text } = headline(report);
  const gate = `${text} ${describeSummary(report)}.`;
  const lead = leadingDecision(report);
  if (!lead) {
    // To a newcomer, green would say that everything passes.
    const colour = tone === 'good' && report.requirements.some(({ status }) => status !== 'pass') ? 'plain' : tone;
    return markup`<p class="verdict ${colour}">${gate}</p>`;
  }
  const { worst, others, answer, meaning } = lead;
  return markup`<p class="verdict">${badge(answer, worst.verdict)}: “${worst.title}”. ${meaning}</p>
    <p>${others.length > 0 && `The dossier has ${count(others.length, 'other decision')}. `}${gate}</p>`;
}

/** One printable page, with no script. It depends on nothing but its arguments, so that `verify` can make it again. */
export function renderDossier(report: Report, manifest: Manifest): string {
  const { requirements, decisions, diagnostics } = report;
  const index = requirements.map((one) => [linkTo(one.id), one.title, statusBadge(one)]);
  const leftOut = manifest.leftOut.map(({ file, reason }) => [code(file), reason]);
  const warnings = diagnostics.map((one) => [one.message, one.file && ` (${formatPlace(one)})`]);
  const links = fileLinksOf(manifest);
  const told = new Set<string>();
  const targets = Object.entries(report.summary.targets ?? {}).map(([name, counts]) => [
    name,
    describeTarget(name, counts, report),
  ]);
  const signOffs = signOffTable(report, links);
  const { html } = markup`<!doctype html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
    <title>${manifest.title}: dossier</title>
    <style>${{ html: DOSSIER_STYLE }}</style>
    </head>
    <body><main>
    <h1>${manifest.title}</h1>
    <p>This dossier lists each requirement of the project with its evidence. The tool Upheld made it from one run of the checks.</p>
    ${verdictLines(report)}
    ${section('What was judged', table({ Subject: 16, Fact: 84 }, factsOf(report, manifest)))}
    ${targets.length > 0 && section('Targets', table({ Target: 22, Result: 78 }, targets))}
    ${section('How to read it', table({ Term: 16, Meaning: 84 }, Object.entries(DOSSIER_TERMS)))}
    ${section('Decisions', decisions.length > 0 && decisions.map((decision) => decisionPart(decision, report, told)))}
    ${signOffs && section('Sign-offs', signOffs)}
    ${exceptionSections(report)}
    ${leftOut.length > 0 && section('Left out of the pack', table({ File: 55, Reason: 45 }, leftOut))}
    ${warnings.length > 0 && section('Warnings of the run', list(warnings))}
    ${section('Requirements at a glance', table({ Requirement: 30, Title: 43, Status: 27 }, index))}
    ${section('Requirements and their evidence', requirements.length > 0 && requirements.map((one) => requirementPart(one, links)))}
    </main></body>
    </html>`;
  return `${printable(html)}\n`;
}
