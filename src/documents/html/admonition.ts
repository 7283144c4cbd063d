import type { Element, ElementContent } from 'hast';
import { element, text } from './tree.ts';

export const ADMONITIONS = ['note', 'tip', 'important', 'warning', 'caution'];

/** Asciidoctor's markup, so that one style serves both formats. */
export function admonition(kind: string, content: ElementContent[]): Element {
  const label = element('div', { className: ['title'] }, [text(kind.charAt(0).toUpperCase() + kind.slice(1))]);
  const row = element('tr', {}, [
    element('td', { className: ['icon'] }, [label]),
    element('td', { className: ['content'] }, content),
  ]);
  const table = element('table', {}, [element('tbody', {}, [row])]);
  return element('div', { className: ['admonitionblock', kind] }, [table]);
}
