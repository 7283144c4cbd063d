import type { SiteData } from '../../../model/site-data.ts';
import { CITATION_INDEX, matrixUrl, OWNERS, sourceUrl, TREE, WHOLE_OVERVIEW } from '../addresses.ts';
import { citationIndexOf } from '../citation-index.ts';
import type { Subjects } from '../page.ts';
import { render } from '../render.ts';
import { textIndexFiles } from '../search/text-index.ts';
import { siteOf, type Site, type SiteOptions } from '../site.ts';
import { addProjectFiles } from './assets.ts';
import { badgesOf } from './badges.ts';
import { FileSet } from './file-set.ts';
import { addPermalinks } from './permalinks.ts';
import { indexScript, matrixOf, matrixPageCount, requirementIndexOf } from '../requirement-index.ts';
import { addTheme, inlineTheme } from './theme.ts';

function addPages(set: FileSet, site: Site): void {
  const add = <Route extends keyof Subjects>(route: Route, url: string, subject: Subjects[Route], origin?: string) =>
    set.add(`${decodeURIComponent(url)}index.html`, () => render(site, route, url, subject), origin);

  add('overview', '', {});
  if (site.isLarge) add('overview', WHOLE_OVERVIEW, {});
  if (site.hasTree) add('tree', TREE, {});
  if (site.byOwner.size > 0) add('owners', OWNERS, {});
  // The routes have their own copy of each module, and would make the rows a second time.
  const matrix = () => matrixOf(site);
  for (let number = 1; number <= matrixPageCount(site); number++) add('matrix', matrixUrl(number), { number, matrix });
  for (const document of site.documents) add('document', document.url, { document }, document.file);
  for (const file of Object.keys(site.checkSources)) add('source', sourceUrl(file), { file }, file);
}

/** Everything that the site consists of. */
export function siteFiles(data: SiteData, options: SiteOptions): { site: Site; set: FileSet } {
  const set = new FileSet();
  const site = siteOf(data, options, addTheme(set, data));
  // Permalinks come first, so that the disk is busy with them while pages render.
  addPermalinks(set, site);
  addPages(set, site);
  set.add('report.json', () => JSON.stringify(site.report));
  let index: string | undefined;
  const indexText = () => (index ??= JSON.stringify(requirementIndexOf(site)));
  set.add('_upheld/requirements.json', indexText);
  set.add('_upheld/requirements.js', () => indexScript(indexText()));
  set.add(CITATION_INDEX, async () => indexScript(JSON.stringify(await citationIndexOf(site))));
  for (const [file, svg] of badgesOf(site.report)) set.add(file, () => svg);
  for (const [jpeg, file] of site.screenshots) set.add(file, () => Buffer.from(jpeg, 'base64'));
  if (site.search) for (const [file, make] of textIndexFiles(site)) set.add(file, make);

  addProjectFiles(set, site);

  // These come last, so that the public folder can bring its own.
  set.add('404.html', async () => render(site, 'not-found', '', await inlineTheme(set, site.assets)));
  // Without it, GitHub Pages drops the folder _upheld.
  set.add('.nojekyll', () => '');
  return { site, set };
}
