import { groupBy } from '../../../model/group-by.ts';
import { count } from '../../wording/layout.ts';
import { repositoryPlace } from '../markup/links.ts';
import { markup } from '../markup/markup.ts';
import { listSection } from '../markup/shortlist.ts';
import type { SitePage } from '../page.ts';

const SHOWN_SENTENCES = 50;

/** The demands that no status speaks for, by document, those with the most first. */
export function unmarkedSection(page: SitePage) {
  const { site, root } = page;
  const { unmarked = [] } = site.report;
  const pages = new Map([
    ...site.documents.flatMap((document) => document.includes.map((file) => [file, document] as const)),
    ...site.documents.map((document) => [document.file, document] as const),
  ]);
  const groups = [...groupBy(unmarked, ({ file }) => pages.get(file)?.file ?? file)];
  groups.sort(([, one], [, other]) => other.length - one.length);
  const title = `${count(unmarked.length, 'MUST sentence')} in no requirement`;
  return listSection(page, 'unmarked', title, groups, ([file, sentences]) => {
    const document = pages.get(file);
    const items = sentences
      .slice(0, SHOWN_SENTENCES)
      .map((sentence) => markup`<li>${sentence.text} ${repositoryPlace(page, sentence)}</li>`);
    return markup`<p>${document ? markup`<a href="${root}${document.url}">${document.title}</a>` : file}</p>
      <details>
        <summary>${count(sentences.length, 'sentence')} in ${file}</summary>
        <ul>${items}</ul>
        ${sentences.length > items.length && markup`<p><code>upheld list --unmarked</code> shows them all.</p>`}
      </details>`;
  });
}
