import type { AbstractBlock, Document, Inline } from '@asciidoctor/core';

/** What Asciidoctor would call each table, figure, bibliography entry and anchor in a cross-reference, as HTML. */
export async function labelsOf(document: Document): Promise<[anchor: string, html: string][]> {
  const labels: [string, string][] = [];
  for (const [anchor, target] of Object.entries(document.catalog.refs as Record<string, AbstractBlock | Inline>)) {
    if (target.context === 'section' || target.context === 'document') continue;
    const isEntry = target.isInline() && (target as Inline).type === 'bibref';
    const label = (await target.xreftext()) || (isEntry && `[${anchor}]`);
    if (label) labels.push([anchor, label]);
  }
  return labels;
}
