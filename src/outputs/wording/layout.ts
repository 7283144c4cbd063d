import type picocolors from 'picocolors';
import type { Outcome } from '../../model/check.ts';
import { grouped } from '../../model/grouped.ts';
import type { JudgedRequirement } from '../../model/report.ts';
import { defuse, oneLine } from './plain-text.ts';

export type Paint = ReturnType<typeof picocolors.createColors>;

export const number = grouped;

export const count = (value: number, noun: string): string => `${number(value)} ${noun}${value === 1 ? '' : 's'}`;

export const indent = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

type Render<T> = (item: T) => string | string[];

/** The lines of the first `limit` items, then a line that counts the rest. */
export function capped<T>(items: T[], limit: number, render: Render<T>): string[] {
  const lines = items.slice(0, limit).flatMap((item) => render(item));
  return items.length > limit ? [...lines, `… and ${number(items.length - limit)} more`] : lines;
}

export const section = (title: string, lines: string[]): string[] => (lines.length ? [title, ...indent(lines)] : []);

/** A section under a bold title, of the first `limit` items. */
export const itemSection = <T>(title: string, items: T[], limit: number, render: Render<T>, paint: Paint): string[] =>
  section(paint.bold(title), capped(items, limit, render));

/** Of texts that each go on one line. */
export const textSection = (title: string, texts: string[], paint: Paint): string[] =>
  itemSection(title, texts, Infinity, oneLine, paint);

/** Joins blocks of lines, with a blank line between them. */
export function page(blocks: string[][]): string {
  const texts = blocks.filter((block) => block.length).map((block) => `${block.join('\n')}\n`);
  return defuse(texts.join('\n'));
}

/** Shape, word and colour together, so that none of them is needed alone. */
export function statusLabel({ status, failing }: JudgedRequirement, paint: Paint): string {
  if (failing) return paint.red(`✗ ${status}`);
  return { pass: paint.green('✓ pass'), partial: paint.yellow('◐ partial'), gap: paint.magenta('○ gap') }[status];
}

const OUTCOME_COLOURS = {
  pass: 'green',
  partial: 'yellow',
  missing: 'yellow',
  blocked: 'cyan',
  fail: 'red',
  error: 'red',
} as const;

export const outcomeLabel = (outcome: Outcome, paint: Paint): string => paint[OUTCOME_COLOURS[outcome]](outcome);
