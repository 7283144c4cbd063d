import { markup, type Value } from '../markup/markup.ts';
import { anchorOf, on, parseHtml, part } from './dom.ts';
import { load } from './load.ts';

const DELAY_MS = 200;
const TEXT_LENGTH = 420;

let timer: number | undefined;
let wanted: HTMLAnchorElement | undefined;

function hide(): void {
  clearTimeout(timer);
  wanted?.removeAttribute('aria-describedby');
  wanted = undefined;
  document.getElementById('upheld-preview')?.remove();
}

/** Markup that a text's meaning rests on. */
const KEPT = 'sup, sub, del, s, code, math, .line-through';
const LEFT_OUT = '.upheld-header, .upheld-footer, .upheld-notice, details, svg';

/** The start of what an element says, as one paragraph. */
function phrasesOf(node: Node, room: { left: number }): Value {
  if (room.left < 0) return '';
  if (node instanceof Element) {
    if (node.matches(LEFT_OUT)) return '';
    if (node.matches('input')) return node.hasAttribute('checked') ? '☑' : '☐';
    if (!node.matches(KEPT) || node.querySelector('a, [id], img') || node.matches('pre > *')) {
      const inner = [...node.childNodes].map((child) => phrasesOf(child, room));
      const tag = node.matches(KEPT) && node.localName;
      return tag ? markup`<${tag}>${inner}</${tag}>` : [inner, node.matches('p, li, td, th, dt, div, br') && ' '];
    }
  }
  const text = node.textContent?.replace(/\s+/g, ' ') ?? '';
  const [fits, shown] = [text.length <= room.left, text.slice(0, room.left)];
  room.left -= text.length;
  if (node instanceof Element) return [{ html: node.outerHTML }, !fits && '…'];
  return fits ? text : `${shown}…`;
}

function cardOf(requirement: Element) {
  const footer = requirement.ownerDocument.querySelector(`.upheld-footer[data-for="${CSS.escape(requirement.id)}"]`);
  const reason = footer?.querySelector('.upheld-reasons > li, .upheld-exclusion');
  const header = requirement.querySelector('.upheld-header')?.cloneNode(true) as Element | undefined;
  for (const extra of header?.querySelectorAll('button, [id]') ?? []) extra.remove();
  header?.querySelector('a')?.removeAttribute('href');
  return markup`<div id="upheld-preview" role="tooltip">
    ${{ html: header?.outerHTML ?? '' }}
    <p>${phrasesOf(requirement, { left: TEXT_LENGTH })}</p>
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
  const fitsBelow = bottom + card.offsetHeight + 12 < innerHeight;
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
