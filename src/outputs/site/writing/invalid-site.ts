import fs from 'node:fs';
import { attempt } from '../../../model/attempt.ts';
import { formatPlace, isProblem } from '../../../model/diagnostic.ts';
import { indexScript } from '../requirement-index.ts';
import { escapeHtml } from '../../../model/escape.ts';
import { invalidReport } from '../../../model/invalid-report.ts';
import type { Report } from '../../../model/report.ts';
import { badgesOf } from '../files/badges.ts';
import { OutFolder } from './out-folder.ts';
import { swapFiles } from './swap.ts';

const GENERATOR = '<meta name="generator" content="Upheld"';
/** The statuses that the matrix and the search load, as data and as a script. */
const isIndex = (file: string) => /^_upheld\/requirements\.js(on)?$/.test(file);

/** The files that give a site's verdict to those who read nothing else. */
export const isHeadline = (file: string): boolean => /^(index\.html|report\.json|badges\/.*\.svg)$/.test(file);

function noticePage({ diagnostics }: Report): string {
  const causes = diagnostics
    .filter(isProblem)
    .slice(0, 5)
    .map((one) => `<p>${escapeHtml([formatPlace(one), one.message, one.hint].join(' ').trim())}</p>`);
  return (
    `<!doctype html><html lang="en"><meta charset="utf-8">${GENERATOR}><title>The run is invalid</title>` +
    `<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">` +
    `<style>html{color-scheme:light dark;font:1rem/1.75 system-ui}main{max-width:45rem;margin:3rem auto;padding:1rem}</style>` +
    `<main data-gate="invalid"><h1>The run is invalid</h1><p>The last build did not finish, so no status is shown.</p>` +
    `${causes.join('')}</main></html>`
  );
}

/** What each of these pages, badges and reports says in place of a verdict. */
export function noticesFor(files: string[], { run, diagnostics }: Pick<Report, 'run' | 'diagnostics'>) {
  const report = invalidReport(run, diagnostics);
  const [page, badges] = [noticePage(report), new Map(badgesOf(report))];
  function noticeFor(file: string): string {
    if (file.endsWith('.html')) return page;
    if (file.endsWith('.svg')) return badges.get(file) ?? badges.get('badges/gate.svg') ?? '';
    if (!isIndex(file)) return JSON.stringify(report);
    const index = JSON.stringify({ rows: [], documents: [] });
    return file.endsWith('.js') ? indexScript(index) : index;
  }
  return new Map(files.map((file) => [file, noticeFor(file)]));
}

/** A notice that takes the blocks of the file before it needs no free space. */
function overwrite(out: string, notices: Map<string, string>): void {
  for (const [file, notice] of notices) {
    fs.writeFileSync(`${out}/${file}`, notice, { flag: 'r+' });
    fs.truncateSync(`${out}/${file}`, Buffer.byteLength(notice));
  }
}

/**
 * Replaces all that shows a status in a site that Upheld wrote, and leaves any other folder alone.
 * It serves a run that has already failed, so a folder that cannot be changed is no further error.
 */
export function markSiteInvalid(out: string, report: Pick<Report, 'run' | 'diagnostics'>): void {
  const isPage = (file: string) =>
    /(^|\/)index\.html$/.test(file) && fs.readFileSync(`${out}/${file}`, 'utf8').includes(GENERATOR);
  attempt(() => {
    const files = new OutFolder(out).ownFiles();
    const others = files.filter((file) => !isHeadline(file) && (isIndex(file) || isPage(file)));
    const notices = noticesFor([...files.filter(isHeadline), ...others], report);
    try {
      if (notices.size > 0) swapFiles(out, notices);
    } catch {
      overwrite(out, notices);
    }
  });
}
