import type { ElementContent, ElementData, Parents } from 'hast';
import { element, elementsOf, text } from '../html/tree.ts';

/**
 * The values of a standard's parameters, by name. `null` declares one that has no value yet.
 * A page may declare more, in its front matter, each with the label of its blank.
 */
export type ParameterValues = Record<string, unknown>;

const MENTION = /\{\{ ?([\p{L}\p{N}_][\p{L}\p{N}._-]*) ?\}\}/gu;

/** A value as a text shows it. One that shows nothing is no value. */
function shown(value: unknown): string {
  if (Array.isArray(value)) return value.map(shown).filter(Boolean).join(', ');
  if (value === null || value === undefined) return '';
  return (typeof value === 'object' ? JSON.stringify(value) : String(value as string)).replaceAll('\0', '').trim();
}

/** The labels that a page's front matter gives under `parameters`. */
export function labelsIn({ parameters }: Record<string, unknown>): Map<string, string> {
  const isMapping = typeof parameters === 'object' && parameters !== null && !Array.isArray(parameters);
  return new Map(Object.entries(isMapping ? parameters : {}).map(([name, label]) => [name, shown(label)]));
}

declare module 'hast' {
  interface ElementData {
    /** Set on a parameter: the names that it still needs a value for. */
    blanks?: string[];
  }
}

/** The parameters with no value. One that only a blank's label names is not needed yet. */
export const blanksIn = (parents: Parents[]): string[] => [
  ...new Set(parents.flatMap((parent) => elementsOf(parent).flatMap(({ node }) => node.data?.blanks ?? []))),
];

/**
 * Shows each `{{NAME}}` as its value, or as a labelled blank. Any other name in braces is left as typed.
 * Values go into the parsed page, so they stay text. Gives the names that the page uses or declares.
 */
export function fillParameters(parents: Parents[], values: ParameterValues, labels: Map<string, string>): string[] {
  const used = new Set(labels.keys());
  const isKnown = (name: string) => labels.has(name) || Object.hasOwn(values, name);

  /** A label or a value may name further parameters, as a choice with a blank in it does. */
  function wordsFor(name: string, blanks: string[], around: string[]): string {
    used.add(name);
    const value = Object.hasOwn(values, name) ? shown(values[name]) : '';
    if (!value) blanks.push(name);
    const chain = [...around, name];
    return (value || `[${labels.get(name) || name}]`).replace(MENTION, (written, inner: string) =>
      isKnown(inner) && !chain.includes(inner) && chain.length < 4
        ? wordsFor(inner, value ? blanks : [], chain)
        : written,
    );
  }

  function fill(node: ElementContent): ElementContent[] {
    if (node.type !== 'text' || !node.value.includes('{{')) return [node];
    const parts: ElementContent[] = [];
    let copied = 0;
    for (const { 0: written, 1: name = '', index } of node.value.matchAll(MENTION)) {
      if (!isKnown(name)) continue;
      const blanks: string[] = [];
      const words = text(wordsFor(name, blanks, []));
      const properties = { className: ['parameter'], title: `Parameter ${name}` };
      const filled = element(blanks.length > 0 ? 'mark' : 'span', properties, [words]);
      filled.data = { blanks } as ElementData;
      parts.push(text(node.value.slice(copied, index)), filled);
      copied = index + written.length;
    }
    return copied === 0 ? [node] : [...parts, text(node.value.slice(copied))];
  }

  const holders = new Set(parents.flatMap((parent) => [parent, ...elementsOf(parent).map(({ node }) => node)]));
  for (const holder of holders) holder.children = (holder.children as ElementContent[]).flatMap(fill);
  return [...used];
}
