import { permalink, permalinkFolder } from '../model/permalink.ts';
import type { SiteData } from '../model/site-data.ts';
import { matrixUrl, sourceUrl } from './addresses.ts';
import { addProjectFiles, addTheme, builtInAsset } from './assets.ts';
import { badgesOf } from './badges.ts';
import { FileSet } from './file-set.ts';
import type { Subjects } from './page.ts';
import { permalinkPage } from './permalink-page.ts';
import { render } from './render.ts';
import { matrixPageCount, requirementIndexOf } from './requirement-index.ts';
import { textIndexFiles } from './search/text-index.ts';
import { siteOf, type Site, type SiteOptions } from './site.ts';

function addPages(set: FileSet, site: Site): void {
  const add = <Route extends keyof Subjects>(route: Route, url: string, subject: Subjects[Route], origin?: string) =>
    set.add(`${decodeURIComponent(url)}index.html`, () => render(site, route, url, subject), origin);
  const forward = (id: string, make: () => string) => set.add(`r/${permalinkFolder(id)}/index.html`, make);

  // Permalinks come first, so that the disk is busy with them while pages render.
  // An ID in use outranks a former one, and both outrank a removed one.
  const { requirements, removed: removals } = site.report;
  for (const requirement of requirements) forward(requirement.id, () => permalinkPage(requirement));
  for (const requirement of requirements) {
    for (const id of requirement.was) forward(id, () => permalinkPage(requirement));
  }
  for (const removed of removals) {
    for (const id of [removed.id, ...removed.was]) add('removed', permalink(id), { removed });
  }

  add('overview', '', {});
  for (let number = 1; number <= matrixPageCount(site); number++) add('matrix', matrixUrl(number), { number });
  for (const document of site.documents) add('document', document.url, { document }, document.file);
  for (const file of Object.keys(site.checkSources)) add('source', sourceUrl(file), { file }, file);
}

/** Everything that the site consists of. */
export function siteFiles(data: SiteData, options: SiteOptions): { site: Site; set: FileSet } {
  const set = new FileSet();
  const site = siteOf(data, options, addTheme(set, data));
  addPages(set, site);
  set.add('report.json', () => JSON.stringify(site.report));
  set.add('_upheld/requirements.json', () => JSON.stringify(requirementIndexOf(site)));
  for (const [file, svg] of badgesOf(site.report)) set.add(file, () => svg);
  for (const [jpeg, file] of site.screenshots) set.add(file, () => Buffer.from(jpeg, 'base64'));
  if (site.search) for (const [file, make] of textIndexFiles(site)) set.add(file, make);

  addProjectFiles(set, site);

  // These come last, so that the public folder can bring its own.
  const inline = () => ({ style: builtInAsset('site.css'), script: builtInAsset('not-found.js') });
  set.add('404.html', () => render(site, 'not-found', '', inline()));
  // Without it, GitHub Pages drops the folder _upheld.
  set.add('.nojekyll', () => '');
  return { site, set };
}
