/** Runs in the browser under `astro dev`, as the text of this function. It updates the components in place. */
export function followComponents(address: string): void {
  const PART = '[data-upheld-revision]';
  const partsOf = (page: Document) => [...page.querySelectorAll<HTMLElement>(`${PART}:not(${PART} *)`)];
  const doubt = () =>
    document.querySelectorAll('.upheld-status').forEach((one) => one.setAttribute('data-checking', ''));
  let events: EventSource | undefined;
  let updates = Promise.resolve();

  async function update(revision: string): Promise<void> {
    const old = partsOf(document);
    if (old.every(({ dataset }) => dataset.upheldRevision === revision)) return;
    const html = await (await fetch(location.href, { cache: 'no-store' })).text();
    const parts = partsOf(new DOMParser().parseFromString(html, 'text/html'));
    if (parts.length !== old.length) return location.reload();
    parts.forEach((part, index) => old[index]?.replaceWith(part));
  }

  // A browser keeps six connections to a server, so tabs in the background let go of theirs.
  function listenWhileVisible(): void {
    events?.close();
    if (document.hidden || partsOf(document).length === 0) return;
    events = new EventSource(address);
    for (const name of ['busy', 'error']) events.addEventListener(name, () => (updates = updates.then(doubt)));
    events.addEventListener('revision', ({ data }) => (updates = updates.then(() => update(data)).catch(doubt)));
  }

  listenWhileVisible();
  for (const name of ['visibilitychange', 'astro:page-load']) document.addEventListener(name, listenWhileVisible);
}
