import { markup } from '../markup/markup.ts';
import { rowBadges } from '../markup/matrix-row.ts';
import { termsOf, UNSPACED } from '../search/terms.ts';
import { closeness } from './closeness.ts';
import { on, part } from './dom.ts';
import { inSite } from './load.ts';
import { search, type Result } from './search.ts';

const EXCERPT_WORDS = 26;

const dialog = part<HTMLDialogElement>('#upheld-search');
const input = part<HTMLInputElement>('#upheld-search input');
const list = part('#upheld-results');
let shown = Promise.resolve();
let selected = 0;

function excerptOf(text: string, typed: string[]) {
  const words = text.split(new RegExp(`(?<=[ ${UNSPACED}])(?!\\p{M})`, 'u'));
  const matches = (word: string) => termsOf(word).some((term) => typed.some((one) => closeness(one, term) > 0));
  const start = Math.max(0, Math.min(words.findIndex(matches) - 8, words.length - EXCERPT_WORDS));
  return [
    start > 0 ? '… ' : '',
    ...words.slice(start, start + EXCERPT_WORDS).map((word) => (matches(word) ? markup`<mark>${word}</mark>` : word)),
    start + EXCERPT_WORDS < words.length ? '…' : '',
  ];
}

function optionOf({ url, title, within, text, row, was }: Result, index: number, typed: string[]) {
  const place = row ? markup`<span class="upheld-id">${row.id}</span>` : within && `in ${within}`;
  return markup`<a id="upheld-result-${index}" role="option" href="${inSite(url)}" tabindex="-1">
    <span class="upheld-header">
      <span class="upheld-name">${title && markup`<strong class="upheld-title">${row?.markedTitle ?? title}</strong> `}${place}</span>
      ${row && rowBadges(row)}
    </span>
    ${was && markup`<span class="upheld-excerpt"><b>${was} was renamed to ${row?.id}.</b></span>`}
    <span class="upheld-excerpt">${excerptOf(text, typed)}</span>
  </a>`;
}

function select(index: number): void {
  const options = [...list.children];
  selected = (index + options.length) % options.length;
  options.forEach((option, at) => option.setAttribute('aria-selected', String(at === selected)));
  options[selected]?.scrollIntoView({ block: 'nearest' });
  for (const owner of [input, list]) owner.setAttribute('aria-activedescendant', options[selected]?.id ?? '');
}

async function showResults(): Promise<void> {
  const query = input.value.trim();
  const found = query ? await search(query).catch(() => undefined) : { results: [], summary: '' };
  if (query !== input.value.trim()) return;
  list.innerHTML = markup`${found?.results.map((result, index) => optionOf(result, index, termsOf(query)))}`.html;
  list.hidden = !found?.results.length;
  input.setAttribute('aria-expanded', String(!list.hidden));
  part('#upheld-search > p').textContent = found?.summary ?? 'The index could not be loaded.';
  select(0);
}

function open(): void {
  if (!dialog.open) dialog.showModal();
  input.select();
}

export function enableSearch(): void {
  if (/Mac|iPhone|iPad/.test(navigator.userAgent)) part('.upheld-search-button kbd').textContent = '⌘ K';
  on('click', '.upheld-search-button', open);
  addEventListener('keydown', (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== 'k') return;
    event.preventDefault();
    open();
  });
  // The dialog itself is the target only when its backdrop is clicked.
  dialog.addEventListener('click', ({ target }) => {
    if (target === dialog || (target as Element).closest('a')) dialog.close();
  });
  input.addEventListener('input', () => (shown = showResults()));
  dialog.addEventListener('keydown', (event) => {
    const actions: Record<string, () => unknown> = {
      ArrowDown: () => select(selected + 1),
      ArrowUp: () => select(selected - 1),
      Enter: () => shown.then(() => (list.children[selected] as HTMLElement | undefined)?.click()),
      Escape: () => dialog.close(),
    };
    const action = actions[event.key];
    if (!action || event.isComposing || event.target instanceof HTMLButtonElement) return;
    event.preventDefault();
    action();
  });
}
