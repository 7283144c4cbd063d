import { sha256 } from '../files/project-files.ts';
import { summarise } from '../model/report.ts';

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
      const reasons = [{ kind: 'unchecked', message: 'No check names it.' }];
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
    report: {
      version: 1,
      run: { upheld: '0.0.0', commit: null, dirty: false, startedAt: '2026-01-01T00:00:00.000Z' },
      summary: summarise(requirements),
      gate: { verdict: 'holds', exitCode: 0, findings: [] },
      requirements,
      ...{ removed: [], decisions: [], changes: [], checkFiles: [], diagnostics: [] },
      ...report,
    },
    ...rest,
  };
}
