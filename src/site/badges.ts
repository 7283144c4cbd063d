import { permalinkFolder } from '../model/permalink.ts';
import type { Report } from '../model/report.ts';
import { DECISION_LOOKS, describeTally, gateAppearance, tally, totalOf, type Look } from './appearance.ts';
import { escapeHtml } from './markup/markup.ts';

const COLOURS: Record<Look, string> = {
  pass: '#15783f',
  partial: '#8f5c00',
  gap: '#646b7d',
  failing: '#c2222f',
  waived: '#7b3fc4',
  holds: '#2f4fd8',
};

function badge(label: string, message: string, look: Look): string {
  const widthOf = (text: string) => Math.round([...text].length * 6.3) + 14;
  const [left, right] = [widthOf(label), widthOf(message)];
  const half = (text: string, x: number, width: number, colour: string) =>
    `<rect x="${x}" width="${width}" height="20" fill="${colour}"/>` +
    `<text x="${x + 7}" y="14" textLength="${width - 14}" fill="#fff">${escapeHtml(text)}</text>`;
  return (
    `<svg xmlns="http://www.w3.org/2000/svg" width="${left + right}" height="20" role="img" ` +
    `font-family="Verdana,DejaVu Sans,sans-serif" font-size="11"><title>${escapeHtml(`${label}: ${message}`)}</title>` +
    `<clipPath id="c"><rect width="100%" height="20" rx="3"/></clipPath><g clip-path="url(#c)">` +
    `${half(label, 0, left, '#3a3e49')}${half(message, left, right, COLOURS[look])}</g></svg>`
  );
}

function statusBadge({ gate, requirements }: Report): string {
  if (gate.verdict === 'invalid') return badge('requirements', 'invalid', 'failing');
  const counts = tally(requirements);
  const held = counts.pass + counts.partial > 0;
  const look = counts.failing ? 'failing' : !held ? 'gap' : counts.pass === totalOf(counts) ? 'pass' : 'partial';
  return badge('requirements', describeTally(counts), look);
}

function gateBadge(report: Report): string {
  const { word, look } = gateAppearance(report);
  return badge('gate', word, look);
}

/** SVG images by their path in the site. */
export const badgesOf = (report: Report): [string, string][] => [
  ['badges/status.svg', statusBadge(report)],
  ['badges/gate.svg', gateBadge(report)],
  ...report.decisions.map(({ id, verdict }): [string, string] => [
    `badges/decisions/${permalinkFolder(id)}.svg`,
    badge(id, verdict, DECISION_LOOKS[verdict]),
  ]),
];
