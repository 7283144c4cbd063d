import { matrixRow } from '../markup/matrix-row.ts';
import { nowAndOnUpdate, on, part } from './dom.ts';
import { loadRequirements, siteRoot } from './load.ts';
import { compare, rowsFor, sortOf } from './matrix-query.ts';

/** Laying out rows is what takes time, so they are shown in batches. */
const BATCH = 200;
let limit = BATCH;

const currentQuery = () => new URLSearchParams(location.search);

async function showRows(): Promise<void> {
  const { rows } = await loadRequirements();
  const query = currentQuery();
  const found = rowsFor(query, rows);
  part('#upheld-matrix tbody').innerHTML = found
    .slice(0, limit)
    .map((row) => matrixRow(siteRoot.href, row).html)
    .join('');
  part('#upheld-shown').textContent =
    `${found.length} of ${rows.length} requirements${found.length > limit ? `, the first ${limit} shown` : ''}`;
  part('#upheld-show-more').hidden = found.length <= limit;
  document.querySelector('.upheld-pager')?.remove();

  for (const button of document.querySelectorAll<HTMLButtonElement>('#upheld-filters button')) {
    button.ariaPressed = String(button.value === (query.get('status') ?? ''));
  }
  const { column, descending } = sortOf(query);
  for (const heading of document.querySelectorAll('#upheld-matrix th')) {
    const isSorted = heading.querySelector('button')?.value === column;
    heading.ariaSort = isSorted ? (descending ? 'descending' : 'ascending') : null;
  }
}

async function start(): Promise<void> {
  const query = currentQuery();
  part<HTMLInputElement>('#upheld-filter-q').value = query.get('q') ?? '';
  const { rows, documents } = await loadRequirements();
  const distinct = (values: string[]) => [...new Set(values)].sort(compare).map((value) => [value, value] as const);
  const choices = {
    document: documents,
    tag: distinct(rows.flatMap(({ tags }) => tags ?? [])),
    owner: distinct(rows.flatMap(({ owner }) => owner ?? [])),
  };
  for (const [name, options] of Object.entries(choices)) {
    const [select, chosen] = [part<HTMLSelectElement>(`#upheld-filter-${name}`), query.get(name) ?? ''];
    select.length = 1;
    for (const [value, label] of options) select.add(new Option(label, value));
    // A filter from an old link still applies, so it has to show.
    if (chosen && !options.some(([value]) => value === chosen)) select.add(new Option(chosen, chosen));
    select.value = chosen;
  }
  for (const button of document.querySelectorAll<HTMLButtonElement>('#upheld-matrix th button'))
    button.disabled = false;
  if (query.size > 0) await showRows();
}

function sayUnfiltered(): void {
  part('#upheld-shown').textContent = 'Not filtered: the index could not be loaded. Filters need a web server.';
}

function change(name: string, value: string): void {
  const address = new URL(location.href);
  if (value) address.searchParams.set(name, value);
  else address.searchParams.delete(name);
  history.replaceState(null, '', address);
  limit = BATCH;
  showRows().catch(sayUnfiltered);
}

const valueOf = (control: HTMLElement) => (control as HTMLInputElement).value;

on('input', '#upheld-filters [name]', (field) => change(field.getAttribute('name') ?? '', valueOf(field)));
on('submit', '#upheld-filters', (_, event) => event.preventDefault());
on('click', '#upheld-filters button', (button) =>
  change('status', button.ariaPressed === 'true' ? '' : valueOf(button)),
);
on('click', '#upheld-matrix th button', (button) => {
  const { column, descending } = sortOf(currentQuery());
  change('sort', column === valueOf(button) && !descending ? `-${column}` : valueOf(button));
});
on('click', '#upheld-show-more', async () => {
  const firstNew = limit + 1;
  limit += BATCH;
  await showRows();
  part(`#upheld-matrix tbody tr:nth-child(${firstNew}) a`).focus();
});
nowAndOnUpdate(() => start().catch(sayUnfiltered));
