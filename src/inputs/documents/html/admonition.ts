import type { Element, ElementContent } from 'hast';
import { element, text } from './tree.ts';

export const ADMONITIONS = ['note', 'tip', 'important', 'warning', 'caution'];

/** Other tools' labels, by the kind whose look they take. */
const LOOKS = new Map(
  Object.entries({
    note: 'note info abstract summary question example quote todo',
    tip: 'tip hint success check',
    important: 'important',
    warning: 'warning warn attention',
    caution: 'caution danger error failure bug',
  }).flatMap(([look, labels]) => labels.split(' ').map((label) => [label, look])),
);

export const isCallout = (name: string): boolean => LOOKS.has(name.toLowerCase());

/** Asciidoctor's markup, so that one style serves both formats. */
export function admonition(name: string, content: ElementContent[]): Element {
  const kind = LOOKS.get(name.toLowerCase()) ?? 'note';
  const label = element('div', { className: ['title'] }, [
    text(name.charAt(0).toUpperCase() + name.slice(1).toLowerCase()),
  ]);
  const row = element('tr', {}, [
    element('td', { className: ['icon'] }, [label]),
    element('td', { className: ['content'] }, content),
  ]);
  const table = element('table', {}, [element('tbody', {}, [row])]);
  return element('div', { className: ['admonitionblock', kind] }, [table]);
}
