import type { SiteConfig } from '../../model/config.ts';
import type { Place } from '../../model/diagnostic.ts';
import { encodePath } from '../../model/escape.ts';
import type { StandardOrigin } from '../../model/report.ts';
import { webFolder } from './addresses.ts';

/** `plain` asks for the numbered source of a file that the host would render. */
const HOSTS = {
  gitlab: { name: /gitlab/, file: '-/blob', commit: '-/commit', line: 'L', plain: 'plain=1' },
  bitbucket: {
    name: /^bitbucket\.org$/,
    ...{ file: 'src', commit: 'commits', line: 'lines-', plain: 'fileviewer=file-view-default' },
  },
  gitea: { name: /codeberg|gitea|forgejo/, file: 'src/commit', commit: 'commit', line: 'L', plain: 'display=source' },
  github: { name: /(?:)/, file: 'blob', commit: 'commit', line: 'L', plain: 'plain=1' },
};

const RENDERED = /\.(md|mdx|markdown|mdown|mkd|adoc|asciidoc|asc|rst|org|textile|rdoc|pod|csv|tsv|svg|ipynb)$/i;

/** Links to a repository's host at one commit, where both are known. `prefix` leads from its top to the files. */
export function hostLinks(
  { repository, repositoryKind }: Pick<SiteConfig, 'repository' | 'repositoryKind'>,
  commit: string | null | undefined,
  prefix = '',
) {
  const home = webFolder(repository)
    ?.replace(/\.git\/$/, '/')
    .replace(/(?<=^\w+:\/\/)[^/]*@/, '');
  if (!home || !commit) return undefined;
  const host = repositoryKind
    ? HOSTS[repositoryKind]
    : (Object.values(HOSTS).find(({ name }) => name.test(home.split('/')[2]?.toLowerCase() ?? '')) ?? HOSTS.github);
  return {
    home,
    commit: (hash: string) => `${home}${host.commit}/${hash}`,
    file({ file = '', line }: Place) {
      const at = line ? `${RENDERED.test(file) ? `?${host.plain}` : ''}#${host.line}${line}` : '';
      return `${home}${host.file}/${commit}/${encodePath(prefix + file)}${at}`;
    },
  };
}

/** A host serves a repository's pages under the name that SSH clones it by. */
export const upstreamLinks = ({ source, commit }: StandardOrigin) =>
  hostLinks({ repository: source?.replace(/^(?:ssh:\/\/)?git@([^:/]+)(?::\d+\/|[:/])/, 'https://$1/') }, commit);
