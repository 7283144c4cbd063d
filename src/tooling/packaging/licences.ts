import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { projectPath } from '../../platform/project-files.ts';

const PACKAGE_FOLDER = /^(?:node_modules\/(?:@[^/]+\/)?[^/]+\/)+/;

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8'));
  const texts = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  const heading = `=== ${name} ${version} (${license}) ===`;
  return [heading, ...texts.map((file) => readFileSync(path.join(folder, file), 'utf8').trim())].join('\n\n');
}

/** The bundles hold copies of other packages' code, whose licences must travel with them. */
export function licencesOf(bundledModules: string[]): string {
  const folders = bundledModules.flatMap((module) => PACKAGE_FOLDER.exec(projectPath('.', module)) ?? []);
  return `${[...new Set(folders)].sort().map(noticeOf).join('\n\n')}\n`;
}

export const writeLicences = (modules: string[]): void =>
  writeFileSync('lib/BUNDLED-LICENCES.txt', licencesOf(modules));
