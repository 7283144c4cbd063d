import { escapeHtml } from '../../../model/escape.ts';

/**
 * Templates for what a site repeats for each requirement. An Astro component costs about ten times as much to
 * render, which at 10,000 requirements is most of a build.
 */
export interface Markup {
  readonly html: string;
}

export type Value = Markup | string | number | false | undefined | Value[];

function htmlOf(value: Value): string {
  if (typeof value === 'string') return escapeHtml(value);
  if (typeof value === 'number') return String(value);
  if (!value) return '';
  if (!Array.isArray(value)) return value.html;
  let html = '';
  for (const item of value) html += htmlOf(item);
  return html;
}

/** Messages mark a command or a name with backticks. */
export const withCode = (message: string): Markup => ({
  html: escapeHtml(message).replace(/`([^`]+)`/g, '<code>$1</code>'),
});

const unindented = new Map<TemplateStringsArray, string[]>();

/** Escapes every value that is not itself Markup. As in JSX, a line break and its indent vanish; in a tag, to a space. */
export function markup(template: TemplateStringsArray, ...values: Value[]): Markup {
  let parts = unindented.get(template);
  if (!parts) {
    parts = template.map((part) => part.replace(/\n *(?=[\w-]+=")/g, ' ').replace(/\n */g, ''));
    unindented.set(template, parts);
  }
  let html = parts[0] ?? '';
  for (let index = 0; index < values.length; index++) html += htmlOf(values[index]) + parts[index + 1];
  return { html };
}
