import type { Annotation, Config, Decision } from '../../model/config.ts';
import { isNegated, termsOf } from '../../model/selector.ts';
import { fullId } from '../../model/standard.ts';
import type { CheckHome } from '../../model/worker-protocol.ts';

/** A standard, as its own selectors see it. */
type Namespace = Pick<CheckHome, 'name' | 'folder' | 'others'>;

/** The standard's selectors as the project would write them. They reach nothing of the project's own. */
function scoped(selectors: string[], { name, folder, others }: Namespace): string[] {
  const everything = [name, ...others].map((one) => `${one}:*`);
  const rewritten = selectors.flatMap((selector) => {
    const terms = termsOf(selector);
    const written = terms.map(({ key, value }) => {
      if (key === undefined) return `"${fullId(name, others, value)}"`;
      return `${key}="${key === 'file' ? `${folder}/${value.replace(/^\.\//, '')}` : value}"`;
    });
    const isOpen = terms.every(({ key, value }) => key !== undefined || value === '*');
    const filters = written.filter((_, index) => terms[index]?.key !== undefined);
    const variants = isOpen ? everything.map((all) => [all, ...filters]) : [written];
    return variants.map((variant) => (isNegated(selector) ? '!' : '') + variant.join(' '));
  });
  return selectors.every(isNegated) ? [...everything, ...rewritten] : rewritten;
}

/** The entries of a standard's config that apply to the project. Those for the standard's own targets do not. */
export function broughtRules({ annotate, decisions }: Config, namespace: Namespace, line: number | undefined) {
  const { name, others } = namespace;
  const origin = { standard: name, line };
  return {
    annotate: annotate
      .filter(({ targets }) => !targets)
      .map((entry): Annotation => ({
        ...entry,
        ...origin,
        match: scoped(entry.match, namespace),
        ...(entry.refines && { refines: entry.refines.map((id) => fullId(name, others, id)) }),
      })),
    decisions: decisions
      .filter(({ targets }) => !targets)
      .map((decision): Decision => ({
        ...decision,
        ...origin,
        id: `${name}:${decision.id}`,
        requires: scoped(decision.requires, namespace),
      })),
  };
}
