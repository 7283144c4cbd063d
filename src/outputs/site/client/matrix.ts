import { matrixRow, MOST_STACKED } from '../markup/matrix-row.ts';
import { candidatesFor, columnsFor, countsIn, rowsFor, rowsThatFit, sortOf } from '../matrix-query.ts';
import { compareNames } from '../navigation.ts';
import { asItWasLeft } from './disclosures.ts';
import { nowAndOnUpdate, on, part } from './dom.ts';
import { inSite, isOnDisk, loadRequirements, siteRoot } from './load.ts';

/** Laying out rows is what takes time, so they are shown in batches. */
const BATCH = 200;
let batch = BATCH;

const currentQuery = () => new URLSearchParams(location.search);
const limitOf = (query: URLSearchParams) => Math.max(batch, Number(query.get('rows')) || 0);
const all = <Found extends HTMLElement>(selector: string) => document.querySelectorAll<Found>(selector);

async function drawRows(): Promise<string> {
  const index = await loadRequirements();
  const { rows, targets = [] } = index;
  const query = currentQuery();
  const columns = new Set(columnsFor(query, index));
  batch = rowsThatFit(BATCH, columns.size);
  const candidates = candidatesFor(query, index);
  const found = rowsFor(query, candidates);
  const limit = limitOf(query);
  const counts = countsIn(candidates);
  const titles = targets.map(([, title]) => title);
  part('#upheld-matrix tbody').innerHTML = found
    .slice(0, limit)
    .map((row) => matrixRow(siteRoot.href, row, titles, columns).html)
    .join('');
  part('#upheld-show-more').hidden = found.length <= limit;
  part('#upheld-matrix').classList.toggle('upheld-grid', columns.size > MOST_STACKED);
  document.querySelector('.upheld-pager')?.remove();

  for (const button of all<HTMLButtonElement>('#upheld-filters button')) {
    button.ariaPressed = String(button.value === (query.get('status') ?? ''));
    button.querySelector('b')?.replaceChildren(String(counts.get(button.value)));
  }
  const { column, descending } = sortOf(query);
  for (const heading of all('#upheld-matrix th')) {
    const key = heading.querySelector('button')?.value ?? '';
    const isSorted = key === column;
    heading.hidden = key.startsWith('target-') && !columns.has(Number(key.slice('target-'.length)));
    heading.ariaSort = isSorted ? (descending ? 'descending' : 'ascending') : null;
  }
  return `${found.length} of ${rows.length} requirements${found.length > limit ? `, the first ${limit} shown` : ''}`;
}

/** A query is of all the rows, so its address is not that of a later page. */
function setQuery(query: URLSearchParams): void {
  const address = new URL(isOnDisk ? location.href : inSite('matrix/'));
  // A relative link would lead elsewhere from the new address.
  if (address.pathname !== location.pathname) {
    for (const link of all<HTMLAnchorElement>('a[href]:not([href^="#"])')) link.setAttribute('href', link.href);
  }
  address.search = String(query);
  history.replaceState(null, '', address);
}

async function show(query: URLSearchParams): Promise<void> {
  setQuery(query);
  const [main, shown] = [part('#upheld-main'), part('#upheld-shown')];
  main.ariaBusy = 'true';
  shown.textContent = 'Loading the rows that match…';
  shown.textContent = await drawRows().catch(() => 'Not filtered: the index could not be loaded.');
  main.ariaBusy = null;
}

async function offerChoices(): Promise<void> {
  const { rows, documents, targets = [], decisions = [] } = await loadRequirements();
  const distinct = (values: string[]) => [...new Set(values)].sort(compareNames).map((value) => [value, value]);
  const choices: Record<string, string[][]> = {
    target: targets,
    decision: decisions.map(({ id, title }) => [id, title]),
    standard: distinct(rows.flatMap(({ standard }) => standard ?? [])),
    level: ['must', 'should', 'may'].map((level) => [level, level.toUpperCase()]),
    document: documents,
    tag: distinct(rows.flatMap(({ tags }) => tags ?? [])),
    owner: distinct(rows.flatMap((row) => row.cells ?? row).flatMap(({ people }) => people ?? [])),
  };
  for (const select of all<HTMLSelectElement>('#upheld-filters select')) {
    const [options = [], chosen] = [choices[select.name], currentQuery().get(select.name) ?? ''];
    select.length = 1;
    for (const [value, label] of options) select.add(new Option(label, value));
    // A filter from an old link still applies, so it has to show.
    if (chosen && !options.some(([value]) => value === chosen)) select.add(new Option(chosen, chosen));
    select.value = chosen;
  }
  for (const button of all<HTMLButtonElement>('#upheld-matrix th button')) button.disabled = false;
}

async function start(): Promise<void> {
  const query = currentQuery();
  part<HTMLInputElement>('#upheld-filter-q').value = query.get('q') ?? '';
  for (const box of all<HTMLInputElement>('#upheld-filter-differ')) box.checked = !!query.get('differ');
  await Promise.allSettled([offerChoices(), location.search && show(query)]);
}

function change(name: string, value: string): Promise<void> {
  const query = currentQuery();
  query.delete('rows');
  if (value) query.set(name, value);
  else query.delete(name);
  return show(query);
}

const valueOf = (control: HTMLElement) => (control as HTMLInputElement).value;

on('input', '#upheld-filters [name]', (field) => {
  const { name, type, checked, value } = field as HTMLInputElement;
  return change(name, type === 'checkbox' ? (checked ? '1' : '') : value);
});
on('submit', '#upheld-filters', (_, event) => event.preventDefault());
on('click', '#upheld-filters button', (button) =>
  change('status', button.ariaPressed === 'true' ? '' : valueOf(button)),
);
on('click', '#upheld-matrix th button', (button) => {
  const { column, descending } = sortOf(currentQuery());
  return change('sort', column === valueOf(button) && !descending ? `-${column}` : valueOf(button));
});
on('click', '#upheld-show-more', async () => {
  const limit = limitOf(currentQuery());
  await change('rows', String(limit + batch));
  part(`#upheld-matrix tbody tr:nth-child(${limit + 1}) a`).focus();
});

// The browser restores the place before the rows are there.
let left = location.search ? asItWasLeft() : undefined;
nowAndOnUpdate(async () => {
  await start();
  if (left) scrollTo({ top: left.top });
  left = undefined;
});
