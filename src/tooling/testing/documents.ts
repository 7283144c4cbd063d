import { rmSync } from 'node:fs';
import { loadDocuments } from '../../inputs/documents/load-documents.ts';
import { defaultConfig } from '../../model/config.ts';
import { project, temporaryFolder } from './project.ts';

/** A page's body, with the plainest markup in each slot. */
const htmlOf = ({ body }) =>
  body
    .map((segment) => {
      if (typeof segment === 'string') return segment;
      if (segment.slot === 'open') return `<${segment.tag} id="${segment.requirement}">`;
      return segment.slot === 'clause' ? `<span data-clause="${segment.clause}">` : '';
    })
    .join('');

/** A diagnostic as `error duplicate-id spec/a.md:3`. */
export const faultLine = ({ severity, code, file, line }) => `${severity} ${code} ${file}${line ? `:${line}` : ''}`;

/** A project whose documents are loaded in this process. */
export function specProject(files = {}) {
  const made = project(files);
  const cacheFolder = temporaryFolder();
  const clearCache = () => rmSync(cacheFolder, { recursive: true, force: true });

  const load = (...conventions) => loadWith({ conventions });
  async function loadWith(config) {
    const loaded = await loadDocuments({ root: made.root }, { ...defaultConfig(), ...config }, undefined, {
      cacheFolder,
    });
    return {
      ...loaded,
      ids: loaded.requirements.map(({ id }) => id),
      faults: loaded.diagnostics.filter(({ code }) => code !== 'no-requirements').map(faultLine),
      html: (file) => htmlOf(loaded.documents.find((document) => !file || document.file === file)),
    };
  }
  return { ...made, load, loadWith, cacheFolder, clearCache };
}

export const loadFiles = (files, ...conventions) => specProject(files).load(...conventions);
export const loadMarkdown = (text, ...conventions) => loadFiles({ 'spec/a.md': text }, ...conventions);
export const loadAsciidoc = (text, ...conventions) => loadFiles({ 'spec/a.adoc': text }, ...conventions);

const quoted = (text) => text.replace(/^/gm, '> ');
const indented = (text) => text.replace(/\n/g, '\n  ');

/**
 * Every way to mark a requirement. `write` gives one with that number and text, in `spec/auth/`; `id` is the ID that
 * it gets, and `sign` is what only its marker's line holds.
 */
// prettier-ignore
export const SYNTAXES = [
  ['role', 'adoc', '', 'a.#', 'a.#', (n, text) => `[role="requirement", id="a.${n}"]\n.Title\n--\n${text}\n--`],
  ['style', 'adoc', '', 'a.#', 'a.#', (n, text) => `[[a.${n}]]\n[requirement]\n${text}`],
  ['section', 'adoc', '', 'a.#', 'a.#', (n, text) => `[requirement,id=a.${n}]\n== Title\n\n${text}`],
  ['directive', 'md', '', 'a.#', 'a.#', (n, text) => `:::requirement[Title]{id="a.${n}"}\n${text}\n:::`],
  ['rule', 'md', '', 'a.#', 'a.#', (n, text) => `r[a.${n}]\n${text}`],
  ['rule in a quote', 'md', '', 'a.#', 'a.#', (n, text) => quoted(`r[a.${n}+2]\n${text}`)],
  ['rule on a heading', 'md', '', 'a.#', 'a.#', (n, text) => `r[a.${n}]\n## Title\n\n${text}`],
  ['openspec', 'md', 'openspec', 'auth.step-#', 'Step #', (n, text) => `### Requirement: Step ${n}\n${text}`],
  ['spec-kit', 'md', 'spec-kit', 'auth.FR-#', 'FR-#', (n, text) => `- **FR-${n}**: ${indented(text)}`],
  ['oft', 'md', 'oft', 'req.step#', 'step#', (n, text) => `### Title\n\`req~step${n}~1\`\n\n${text}`],
  ['numbered heading', 'md', 'heading', '1.#', '1.#', (n, text) => `#### Requirement 1.${n}\n\n${quoted(text)}`],
  ['coded heading', 'adoc', 'heading', 'REQ-#', 'REQ-#', (n, text) => `== REQ-${n}: Title\n\n${text}`],
  ['table', 'md', 'table', 'V1.#', 'V1.#', (n, text) => `| ID | Text |\n|---|---|\n| **V1.${n}** | ${text.replaceAll('\n', ' ')} |`],
  ['table', 'adoc', 'table', 'V1.#', 'V1.#', (n, text) => `[cols="1,3"]\n|===\n|*V1.${n}* |${text}\n|===`],
  ['block anchor', 'adoc', 'anchor:norm:', 'norm:s#', 'norm:s#', (n, text) => `[[norm:s${n}]]\n${text}`],
  ['item anchor', 'adoc', 'anchor:norm:', 'norm:s#', 'norm:s#', (n, text) => `* [[norm:s${n}]] ${text}`],
  ['span anchor', 'adoc', 'anchor:norm:', 'norm:s#', 'norm:s#', (n, text) => `So: [#norm:s${n}]#${text}# Next.`],
  ['ogc', 'adoc', 'ogc', 'req/a/s#', '/req/a/s#', (n, text) => `[requirement]\n====\n[%metadata]\nidentifier:: /req/a/s${n}\n\n[.component,class=part]\n--\n${text}\n--\n====`],
  ['ogc label', 'adoc', 'ogc', 'req/a/s#', '/req/a/s#', (n, text) => `[requirement,label="/req/a/s${n}"]\n====\n${text}\n====`],
  ['ogc table', 'adoc', 'ogc:tables', 'req/a/s#', '/req/a/s#', (n, text) => `[cols="2,6a"]\n|===\n^|*Requirement {counter:n}* |*/req/a/s${n}*\n\n| |${text}\n|===`],
].map(([name, extension, convention, id, sign, write]) => ({
  name: `${name} (${extension})`,
  extension,
  file: `spec/auth/a.${extension}`,
  conventions: convention ? [convention] : [],
  id: (n) => id.replace('#', n),
  sign: (n) => sign.replace('#', n),
  write: (n, text) => `${write(n, text)}\n\n`,
}));
