import { type AbstractBlock, type AbstractNode, Html5Converter, type Inline, type Section } from '@asciidoctor/core';
import { escapeHtml } from '../html/escape.ts';
import { END_MARK } from '../markers/end-mark.ts';
import { isId, ticket } from '../markers/marker.ts';
import { DOCUMENT_EXTENSION } from '../source.ts';

const isRequirement = (node: AbstractBlock): boolean =>
  node.context !== 'document' &&
  (node.hasRole('requirement') ||
    node.style === 'requirement' ||
    (node.context === 'section' && (node as Section).sectname === 'requirement'));

/** Asciidoctor takes the target of `xref:a.b[]` for a file. */
function targetOf(reference: Inline): { path?: string; fragment: string } {
  const { path, fragment = '' } = reference.attributes as Record<string, string | undefined>;
  const isName = path && !fragment && isId(path) && !path.endsWith('.html') && !DOCUMENT_EXTENSION.test(path);
  return isName ? { fragment: path } : { path, fragment };
}

/** Asciidoctor's HTML, with a ticket on each requirement, and cross-references left for the site to resolve. */
export class SpecConverter extends Html5Converter {
  /** By ticket number. */
  readonly requirements: AbstractBlock[] = [];

  override async convert(node: AbstractNode, transform?: string | null, options?: object | null): Promise<string> {
    const plain = () => super.convert(node, transform, options) as Promise<string>;
    if (node.isInline() || transform) return plain();
    const block = node as AbstractBlock;
    const { id, caption } = block;
    const number = caption ?? (block.context === 'section' ? sectionNumber(block as Section) : undefined);
    const marked = isRequirement(block);
    if (!marked && !number) return plain();

    const name = marked ? ticket(this.requirements.push(block) - 1) : id;
    const wrapped = marked && block.context !== 'section' && block.context !== 'floating_title';
    block.id = wrapped ? '' : name;
    if (number && block.context !== 'admonition') block.caption = `<span class="generated">${number}</span>`;
    const html = await plain();
    Object.assign(block, { id, caption });
    return wrapped ? `<div id="${name}">${html}<span id="${END_MARK}"></span></div>` : html;
  }

  override async convert_inline_anchor(node: Inline): Promise<string> {
    const html = (await super.convert_inline_anchor(node)) as string;
    if (node.type !== 'xref') return html;
    const { path, fragment } = targetOf(node);
    // Inline formatting has run over the target by now.
    const id = fragment.trim().replace(/<\/?em>/g, '__');
    const href = `${encodeURI(path ?? '').replace(/&amp;/g, '&')}${id && `#${id.replaceAll('"', '%22')}`}` || '#';
    const label = html.slice(html.indexOf('>', html.indexOf('"', '<a href="'.length)) + 1, -'</a>'.length);
    const unlabelled = !node.text && (node.attributes.path || label === `[${String(node.attributes.refid)}]`);
    // This text is hashed, so it holds no folder, which a move would change.
    const name = id.replace(/<[^>]*>/g, '') || (path ?? '').replace(/^.*\/|\.html$/g, '');
    return unlabelled ? `<a href="${href}" class="unlabelled">${name}</a>` : `<a href="${href}">${label}</a>`;
  }

  override convert_video(node: AbstractBlock): Promise<string> {
    const target = String(node.getAttribute('target'));
    const host = { youtube: 'https://youtu.be/', vimeo: 'https://vimeo.com/' }[String(node.getAttribute('poster'))];
    return Promise.resolve(
      `<p><a href="${escapeHtml((host ?? '') + target)}">${node.title ?? escapeHtml(target)}</a></p>`,
    );
  }

  override convert_audio(node: AbstractBlock): Promise<string> {
    return this.convert_video(node);
  }
}

function sectionNumber(section: Section): string | undefined {
  const deepest = Number(section.document.getAttribute('sectnumlevels', 3));
  return section.numbered && (section.level ?? 0) <= deepest ? `${section.sectnum()} ` : undefined;
}
