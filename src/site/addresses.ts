import type { Place } from '../model/diagnostic.ts';
import type { SiteData } from '../model/site-data.ts';

export const encodePath = (file: string): string => file.split('/').map(encodeURIComponent).join('/');

/** The way from a page back to the site's root. */
export const rootFrom = (url: string): string => '../'.repeat(url.split('/').length - 1) || './';

export const sourceUrl = (file: string): string => `source/${encodePath(file)}/`;

/** Where a live site tells of changes. It has an extension, so that no host takes it for a page that lacks a slash. */
export const EVENTS = '_upheld/events.stream';

export const matrixUrl = (page: number): string => (page === 1 ? 'matrix/' : `matrix/${page}/`);

/** A configured web address with one closing slash. Any other scheme could run script when followed. */
export const webFolder = (address?: string): string | undefined =>
  address && /^https?:\/\//i.test(address) ? address.replace(/\/*$/, '/') : undefined;

const HOSTS = [
  { name: /^https?:\/\/[^/]*gitlab/, file: '-/blob', commit: '-/commit', line: 'L' },
  { name: /^https?:\/\/bitbucket\.org\//, file: 'src', commit: 'commits', line: 'lines-' },
  { name: /^https?:\/\/[^/]*(codeberg|gitea|forgejo)/, file: 'src/commit', commit: 'commit', line: 'L' },
];
const GITHUB = { file: 'blob', commit: 'commit', line: 'L' };

/** Links to the repository's host at the commit of the run, where both are known. */
export function repositoryLinks({ config, repositoryPrefix, report }: SiteData) {
  const home = webFolder(config.repository)?.replace(/\.git\/$/, '/');
  const { commit } = report.run;
  if (!home || !commit) return undefined;
  const host = HOSTS.find(({ name }) => name.test(home)) ?? GITHUB;
  return {
    commit: (hash: string) => `${home}${host.commit}/${hash}`,
    file: ({ file = '', line }: Place) =>
      `${home}${host.file}/${commit}/${encodePath(repositoryPrefix + file)}${line ? `#${host.line}${line}` : ''}`,
  };
}
