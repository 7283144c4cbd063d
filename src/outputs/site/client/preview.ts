import { markup } from '../markup/markup.ts';
import { anchorOf, on, parseHtml, part } from './dom.ts';
import { load } from './load.ts';

const DELAY_MS = 200;

let timer: number | undefined;
let wanted: HTMLAnchorElement | undefined;

function hide(): void {
  clearTimeout(timer);
  wanted?.removeAttribute('aria-describedby');
  wanted = undefined;
  document.getElementById('upheld-preview')?.remove();
}

const LEFT_OUT = '.upheld-header, .upheld-footer, .upheld-notice, .diagram details';

/** A copy of what a requirement says. It names nothing, and holds no address, which would be of another page. */
function contentOf(requirement: Element) {
  const copy = requirement.cloneNode(true) as Element;
  for (const extra of copy.querySelectorAll(LEFT_OUT)) extra.remove();
  for (const image of copy.querySelectorAll<HTMLImageElement>('img:not([src^="data:"])')) image.replaceWith(image.alt);
  for (const inner of copy.querySelectorAll('[id], [href], [tabindex]')) {
    for (const name of ['id', 'href', 'tabindex']) inner.removeAttribute(name);
  }
  if (!copy.matches('tr')) return { html: copy.innerHTML };
  const cells = [...copy.querySelectorAll<HTMLElement>(':scope > *')].filter((cell) => cell.innerHTML.trim());
  return cells.map(
    ({ dataset: { column }, innerHTML: html }) => markup`<div>${column && markup`<b>${column}:</b> `}${{ html }}</div>`,
  );
}

function cardOf(requirement: Element) {
  const footer = requirement.ownerDocument.querySelector(`.upheld-footer[data-for="${CSS.escape(requirement.id)}"]`);
  const reason = footer?.querySelector('.upheld-reasons > li, .upheld-exclusion');
  const header = requirement.querySelector('.upheld-header')?.cloneNode(true) as Element | undefined;
  for (const extra of header?.querySelectorAll('button, [id], sup:has(a)') ?? []) extra.remove();
  header?.querySelector('a')?.removeAttribute('href');
  return markup`<div id="upheld-preview" role="tooltip">
    ${{ html: header?.outerHTML ?? '' }}
    <div class="upheld-prose">${contentOf(requirement)}</div>
    ${reason?.textContent && markup`<p class="upheld-quiet">${reason.textContent}</p>`}
  </div>`;
}

/** The target's own page has all that a preview needs, so the site carries no second copy of it. */
async function show(link: HTMLAnchorElement): Promise<void> {
  const isHere = link.pathname === location.pathname;
  const page = isHere ? document : await load(link.pathname, parseHtml).catch(() => undefined);
  const requirement = page?.getElementById(anchorOf(link));
  if (!requirement || wanted !== link) return;
  document.body.insertAdjacentHTML('beforeend', cardOf(requirement).html);
  const card = part('#upheld-preview');
  const { left, top, bottom } = link.getBoundingClientRect();
  const fitsBelow = bottom + card.offsetHeight + 12 < innerHeight || top < card.offsetHeight + 12;
  card.style.top = `${scrollY + (fitsBelow ? bottom + 6 : top - card.offsetHeight - 6)}px`;
  card.style.left = `${Math.max(16, Math.min(left, document.body.clientWidth - card.offsetWidth - 16))}px`;
  link.setAttribute('aria-describedby', card.id);
}

function want(link: HTMLElement): void {
  if (link === wanted) return void (document.getElementById('upheld-preview') && clearTimeout(timer));
  hide();
  wanted = link as HTMLAnchorElement;
  timer = window.setTimeout(() => void show(link as HTMLAnchorElement), DELAY_MS);
}

/** Leaves time for the pointer to move onto the card. */
function release(): void {
  if (!document.getElementById('upheld-preview')) return hide();
  clearTimeout(timer);
  timer = window.setTimeout(hide, DELAY_MS);
}

export function enablePreviews(): void {
  const links = '.upheld-prose a[href][data-requirement], .upheld-list a[data-requirement]';
  on('mouseover', links, want);
  on('focusin', links, want);
  on('mouseout', `${links}, #upheld-preview`, release);
  on('mouseover', '#upheld-preview', () => clearTimeout(timer));
  on('focusout', links, hide);
  on('click', links, hide);
  addEventListener('keydown', ({ key }) => key === 'Escape' && hide());
}
