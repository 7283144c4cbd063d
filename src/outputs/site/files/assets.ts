import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { projectPath, readProjectContent } from '../../../platform/project-files.ts';
import { messageOf, problem, Refusal, warning } from '../../../model/diagnostic.ts';
import type { SiteData } from '../../../model/site-data.ts';
import { MANIFEST, type FileSet } from './file-set.ts';
import { sanitiseSvg } from './sanitise-svg.ts';
import { licenceUrl } from '../addresses.ts';

const MAX_ASSET_BYTES = 100 * 2 ** 20;

function withoutScript(file: string, svg: Buffer): Buffer {
  try {
    return sanitiseSvg(svg);
  } catch (error) {
    const message = `${file} is not valid SVG (${messageOf(error).replace(/\.$/, '')}).`;
    throw new Refusal(problem('unreadable-file', message, 'Fix it until a browser shows it, or export it again.'));
  }
}

/** Every project file enters the site through here. One that cannot be read costs the site that file alone. */
export function readAsset({ diagnostics }: FileSet, root: string, file: string): Buffer | undefined {
  try {
    const content = readProjectContent(root, file, MAX_ASSET_BYTES);
    return /\.svg$/i.test(file) ? withoutScript(file, content) : content;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    for (const { message, hint } of error.diagnostics) {
      diagnostics.push(warning('site-file-left-out', `${message} It is left out of the site.`, hint, { file }));
    }
    return undefined;
  }
}

/** Adds the images that documents show, the standards' licences, and the public folder. */
export function addProjectFiles(set: FileSet, { root, config, documents, report }: SiteData): void {
  function copy(file: string, target: string): void {
    const content = readAsset(set, root, file);
    if (content) set.add(target, () => content, file);
  }
  for (const image of new Set(documents.flatMap(({ assets }) => assets))) copy(image, image);
  for (const [name, { licence }] of Object.entries(report.standards ?? {})) {
    if (licence) copy(licence, licenceUrl(name));
  }
  if (config.public === undefined) return;

  const folder = path.resolve(root, config.public);
  if (!existsSync(folder) || !statSync(folder).isDirectory()) {
    const hint = 'Make the folder, or correct site.public.';
    set.diagnostics.push(warning('site-file-left-out', `The public folder ${config.public} is not there.`, hint));
    return;
  }
  const files = globSync('**', { cwd: folder, dot: true, ignore: ['**/.git/**', '**/.DS_Store'] }).sort();
  // A site that was built into the public folder would otherwise be copied into itself on every build.
  const builtSites = files.filter((file) => file.endsWith(MANIFEST)).map((file) => file.slice(0, -MANIFEST.length));
  for (const file of files.filter((candidate) => !builtSites.some((site) => candidate.startsWith(site)))) {
    copy(projectPath(root, path.join(folder, file)), file);
  }
}
