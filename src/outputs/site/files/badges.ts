import { escapeHtml } from '../../../model/escape.ts';
import { permalinkFolder } from '../../../model/permalink.ts';
import type { Report } from '../../../model/report.ts';
import { DECISION_LOOKS, describeTally, gateAppearance, lookOfTally, standingOn, tally } from '../appearance.ts';
import type { Look, Tally } from '../appearance.ts';

const COLOURS: Record<Look, string> = {
  pass: '#15783f',
  signed: '#0b7285',
  excluded: '#646b7d',
  partial: '#8f5c00',
  gap: '#646b7d',
  failing: '#c2222f',
  waived: '#7b3fc4',
  holds: '#2f4fd8',
};

/** Characters that take a whole em, or more. */
const WIDE =
  /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe4f\uff00-\uff60\u{20000}-\u{3fffd}\p{Emoji_Presentation}]/u;

/** The font is the reader's, so this is an estimate, and the text is fitted to it. */
function widthOf(text: string): number {
  function advance(sign: string): number {
    if (/\p{M}/u.test(sign)) return 0;
    if (WIDE.test(sign)) return 12;
    if (/[mwMW%@]/.test(sign)) return 10.5;
    return /[\p{Lu}]|[^\0-\u024f]/u.test(sign) ? 7.6 : 6.3;
  }
  return Math.round([...text].reduce((sum, sign) => sum + advance(sign), 14));
}

function badge(label: string, message: string, look: Look): string {
  const [left, right] = [widthOf(label), widthOf(message)];
  const half = (text: string, x: number, width: number, colour: string) =>
    `<rect x="${x}" width="${width}" height="20" fill="${colour}"/>` +
    `<text x="${x + 7}" y="14" textLength="${width - 14}" lengthAdjust="spacingAndGlyphs" fill="#fff">${escapeHtml(text)}</text>`;
  return (
    `<svg xmlns="http://www.w3.org/2000/svg" width="${left + right}" height="20" role="img" ` +
    `font-family="Verdana,DejaVu Sans,sans-serif" font-size="11"><title>${escapeHtml(`${label}: ${message}`)}</title>` +
    `<clipPath id="c"><rect width="100%" height="20" rx="3"/></clipPath><g clip-path="url(#c)">` +
    `${half(label, 0, left, '#3a3e49')}${half(message, left, right, COLOURS[look])}</g></svg>`
  );
}

const countsBadge = (label: string, counts: Tally) => badge(label, describeTally(counts), lookOfTally(counts));

/** SVG images by their path in the site. */
export function badgesOf(report: Report): [string, string][] {
  const all = [...report.requirements, ...(report.excluded ?? [])];
  const { word, look } = gateAppearance(report);
  const isInvalid = report.gate.verdict === 'invalid';
  return [
    ['badges/status.svg', isInvalid ? badge('requirements', word, look) : countsBadge('requirements', tally(all))],
    ['badges/gate.svg', badge('gate', word, look)],
    ...report.decisions.map(({ id, verdict }): [string, string] => [
      `badges/decisions/${permalinkFolder(id)}.svg`,
      badge(id, verdict, DECISION_LOOKS[verdict]),
    ]),
    ...Object.entries(report.targets ?? {}).map(([name, { title }]): [string, string] => [
      `badges/targets/${permalinkFolder(name)}.svg`,
      countsBadge(title, tally(all.map((requirement) => standingOn(requirement, name)))),
    ]),
  ];
}
