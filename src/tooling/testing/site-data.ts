import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';
import { siteFiles } from '../../outputs/site/files/site-files.ts';
import { respond } from '../../hosts/dev/respond.ts';
import { sha256 } from '../../platform/project-files.ts';
import { reportOf } from './sample-report.ts';

/** SiteData without the pipeline, from a map of spec files to their requirements: IDs, or fields that override. */
export function siteData(root, specs, { config = {}, report = {}, ...rest } = {}) {
  const documents = Object.entries(specs).map(([file, entries]) => {
    const url = `${file
      .replace(/\.\w+$/, '')
      .split('/')
      .map(encodeURIComponent)
      .join('/')}/`;
    const requirements = entries.map((entry, index) => {
      const { id, text = `${id} MUST hold.`, ...fields } = typeof entry === 'string' ? { id: entry } : entry;
      const lists = {
        tags: [],
        was: [],
        refines: [],
        references: [],
        checks: [],
        children: [],
        waivers: [],
        codeTags: [],
      };
      const reasons = [{ kind: 'unchecked', message: 'It has no check yet.' }];
      const place = { file, line: index + 1, document: file, url: `${url}#${id}` };
      const clauses = [{ text, state: 'unproven' }];
      return {
        id,
        title: '',
        text,
        hash: sha256(text),
        status: 'gap',
        reasons,
        clauses,
        ...place,
        ...lists,
        ...fields,
      };
    });
    const body = requirements.flatMap(({ id: requirement, text }) => [
      { slot: 'open', requirement, tag: 'div' },
      { slot: 'header', requirement },
      '<p>',
      { slot: 'clause', requirement, clause: 0 },
      `${text}</span></p>`,
      { slot: 'footer', requirement },
      '</div>',
    ]);
    const outline = requirements.map(({ id }) => ({ kind: 'requirement', requirement: id }));
    return { file, kind: 'spec', url, title: file, body, outline, requirements, includes: [], assets: [] };
  });
  const requirements = documents.flatMap((document) => document.requirements);
  return {
    root,
    title: 'Sample',
    config: { css: [], ...config },
    repositoryPrefix: '',
    documents,
    checkSources: {},
    trend: [],
    report: reportOf(requirements, report),
    ...rest,
  };
}

/** Serves a site from memory, so that only the pages which are asked for are made. Gives its address. */
export async function serveSite(data) {
  const files = siteFiles(data, { search: true });
  const server = createServer((request, response) => respond(files, request.url.slice(1), request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}
