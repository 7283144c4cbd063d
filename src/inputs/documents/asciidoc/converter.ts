import {
  type AbstractBlock,
  type AbstractNode,
  type Document,
  Html5Converter,
  type Inline,
  type Section,
} from '@asciidoctor/core';
import { escapeHtml } from '../../../model/escape.ts';
import { DIAGRAM_LANGUAGES } from '../figures/languages.ts';
import { END_MARK } from '../markers/end-mark.ts';
import { isId, ticket } from '../marker.ts';
import { DOCUMENT_EXTENSION } from '../source.ts';
import { GENERATED_LABEL } from '../text/marks.ts';
import { FootnoteKeys } from './footnote-keys.ts';

const isRequirement = (node: AbstractBlock): boolean =>
  node.context !== 'document' &&
  (node.hasRole('requirement') ||
    node.style === 'requirement' ||
    (node.context === 'section' && (node as Section).sectname === 'requirement'));

const isHeading = ({ context }: AbstractBlock) => context === 'section' || context === 'floating_title';

/** Asciidoctor takes the target of `xref:a.b[]` for a file. */
function targetOf(reference: Inline): { path?: string; fragment: string } {
  const { path, fragment = '' } = reference.attributes as Record<string, string | undefined>;
  const isName = path && !fragment && isId(path) && !path.endsWith('.html') && !DOCUMENT_EXTENSION.test(path);
  return isName ? { fragment: path } : { path, fragment };
}

/** Asciidoctor's HTML, with a ticket on each requirement, and cross-references left for the site to resolve. */
export class SpecConverter extends Html5Converter {
  readonly #footnoteKeys = new FootnoteKeys();
  /** By ticket number. */
  readonly requirements: AbstractBlock[] = [];
  /** Those that a convention may make requirements, by the number of the ticket among their classes. */
  readonly traced: AbstractBlock[] = [];

  override async convert(node: AbstractNode, transform?: string | null, options?: object | null): Promise<string> {
    const plain = () => super.convert(node, transform, options) as Promise<string>;
    if (node.isInline() || transform) return plain();
    const block = node as AbstractBlock;
    const html = await this.#withTicket(block, plain);
    if (!isHeading(block) && !('oft-sid' in block.attributes && block.context !== 'document')) return html;
    const name = ticket(this.traced.push(block) - 1);
    return html.replace(/^(<\w+[^>]*? class=")|^(<\w+)/, (_, classed, bare) =>
      classed ? `${classed}${name} ` : `${bare} class="${name}"`,
    );
  }

  async #withTicket(block: AbstractBlock, plain: () => Promise<string>): Promise<string> {
    const { id, caption } = block;
    const number = caption ?? (block.context === 'section' ? sectionNumber(block as Section) : undefined);
    const marked = isRequirement(block);
    if (!marked && !number) return plain();

    const name = marked ? ticket(this.requirements.push(block) - 1) : id;
    const wrapped = marked && !isHeading(block);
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
    if (unlabelled) return `<a href="${href}" class="unlabelled">${name}</a>`;
    return `<a href="${href}"${node.text ? '' : ` class="${GENERATED_LABEL}"`}>${label}</a>`;
  }

  override async convert_inline_footnote(node: Inline): Promise<string> {
    return this.#footnoteKeys.onMarker(node, (await super.convert_inline_footnote(node)) ?? '');
  }

  override async convert_inline_quoted(node: Inline): Promise<string> {
    const html = (await super.convert_inline_quoted(node)) as string;
    return node.type === 'latexmath' || node.type === 'asciimath' ? `<span class="maths">${html}</span>` : html;
  }

  override async convert_stem(node: AbstractBlock): Promise<string> {
    const html = (await super.convert_stem(node)) as string;
    const classes = node.document.getAttribute('eqnums') === 'all' ? 'maths display numbered' : 'maths display';
    // Asciidoctor breaks AsciiMath into several formulas.
    const spans = (all: string) =>
      all.replace(/(?:^|(?<=<br>\n))(?!<br>)[^]+?(?=\n<br>|$)/g, `<span class="${classes}">$&</span>`);
    return html.replace(/(?<=<div class="content">\n)[^]*(?=\n<\/div>\n<\/div>$)/, spans);
  }

  override async convert_listing(node: AbstractBlock): Promise<string> {
    return asDiagram(node, (await super.convert_listing(node)) as string);
  }

  override async convert_literal(node: AbstractBlock): Promise<string> {
    return asDiagram(node, (await super.convert_literal(node)) as string);
  }

  /** Asciidoctor shows the header's author and revision only in a page of its own making. */
  override async convert_embedded(node: Document): Promise<string> {
    const html = this.#footnoteKeys.onNotes(node, (await super.convert_embedded(node)) as string);
    const value = (name: string) => (node.hasHeader() ? String(node.getAttribute(name) ?? '') : '');
    const authors = node.hasHeader()
      ? node.authors().map(({ name, email }) => (email ? `${name} (${email})` : name))
      : [];
    const version = value('revnumber') && `${value('version-label')} ${value('revnumber')}`;
    const byline = [authors.join(', '), version, value('revdate'), value('revremark')].filter(Boolean).join(' · ');
    return byline ? html.replace('</h1>', () => `</h1>\n<p class="byline">${byline}</p>`) : html;
  }

  override async convert_ulist(node: AbstractBlock): Promise<string> {
    const html = (await super.convert_ulist(node)) as string;
    if (!node.hasOption('checklist')) return html;
    return html.replace(
      /(?<=<p>)&#(10003|10063);/g,
      (sign, code) => `<span class="task-box${code === '10003' ? ' checked' : ''}">${sign}</span>`,
    );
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

/** A block whose style names a diagram gets that as its language. */
function asDiagram({ attributes }: AbstractBlock, html: string): string {
  const language = /^\w+/.exec(String((attributes as Record<string, unknown>)[1]))?.[0] ?? '';
  return DIAGRAM_LANGUAGES.has(language)
    ? html.replace(/(?<=<pre[^>]*>)[^]*(?=<\/pre>)/, `<code class="language-${language}">$&</code>`)
    : html;
}

function sectionNumber(section: Section): string | undefined {
  const deepest = Number(section.document.getAttribute('sectnumlevels', 3));
  return section.numbered && (section.level ?? 0) <= deepest ? `${section.sectnum()} ` : undefined;
}
