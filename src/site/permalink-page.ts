import type { Requirement } from '../model/requirement.ts';
import { escapeHtml } from './markup/markup.ts';

// The script hands on a citation's `?h=`, which a refresh would drop.
const FORWARD = 'const to=new URL(document.links[0].href);to.search=location.search;location.replace(to)';

/** Holds nothing that changes with a status or a rewording, so that it is seldom written again. */
export function permalinkPage({ id, url }: Pick<Requirement, 'id' | 'url'>): string {
  const [name, target] = [escapeHtml(id), escapeHtml(`../../${url}`)];
  return (
    `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="robots" content="noindex"><title>${name}</title>` +
    `<link rel="icon" href="data:,"><noscript><meta http-equiv="refresh" content="0;url=${target}"></noscript>` +
    `<a href="${target}">${name}</a><script>${FORWARD}</script></html>`
  );
}
