import { clauseAnchor } from '../../../../model/cited-text.ts';
import { shortHash } from '../../addresses.ts';
import { anchorOf, nowAndOnUpdate } from '../dom.ts';
import { siteRoot } from '../load.ts';
import { followCitation, type Followed, followLostCitation, goTo } from './follow.ts';
import { followMovedAnchor } from './moved.ts';
import { type Arrival, hasChanged, noticesOf } from './notices.ts';

let arrival: Arrival | undefined;

function arrive(): void {
  const address = new URL(location.href);
  const { searchParams: query } = address;
  const anchor = document.getElementById(anchorOf(address));
  const id = anchor?.closest('.upheld-requirement')?.id;
  if (arrival && arrival.id !== id) for (const name of ['h', 'c']) query.delete(name);
  const was = anchor?.matches('.upheld-former') ? anchor.id : (query.get('was') ?? undefined);
  const hash = shortHash(query.get('h')?.toLowerCase() ?? '') || undefined;
  const clause = Number(query.get('c')) || undefined;
  arrival = id ? { id, hash, clause, was, moved: query.has('moved') } : undefined;
  // The address that stays is the one to pass on.
  for (const name of ['was', 'moved']) if (query.has(name)) query.delete(name);
  if (address.href !== location.href) history.replaceState(history.state, '', address);
  void followMovedAnchor(siteRoot);
}

/** A clause that crosses markup has several parts. In a text that has changed, a cited number may mean another one. */
function markClause(requirement: HTMLElement, current: Arrival): void {
  const named = document.querySelector('.upheld-clause:target')?.id;
  const cited = current.clause && !hasChanged(current, requirement) && clauseAnchor(current.id, current.clause);
  const anchor = CSS.escape(named || cited || '');
  const parts = anchor ? requirement.querySelectorAll(`#${anchor}, [data-part-of=${anchor}]`) : [];
  for (const part of parts) part.classList.add('upheld-cited');
  if (!named) parts[0]?.scrollIntoView({ block: 'nearest' });
}

async function tellOfArrival(): Promise<void> {
  const current = arrival;
  const requirement = current && document.getElementById(current.id);
  function show(followed?: Followed): void {
    for (const old of document.querySelectorAll('[data-arrival]')) old.remove();
    if (!current || !requirement) return;
    const notices = noticesOf(current, requirement, followed);
    requirement.querySelector('.upheld-header')?.insertAdjacentHTML('afterend', notices.html);
  }
  // The page alone can tell that the text has changed, so that warning waits for nothing.
  show();
  for (const old of document.querySelectorAll('.upheld-cited')) old.classList.remove('upheld-cited');
  if (!current || !requirement) return;
  markClause(requirement, current);
  if (!current.hash) return;
  const citedId = current.was ?? current.id;
  const followed = await followCitation(siteRoot, citedId, current.hash);
  if (arrival !== current) return;
  const target = hasChanged(current, requirement) && followed?.target;
  if (target && target.id !== current.id) goTo(siteRoot, target, citedId);
  else show(followed);
}

export function enableArrivals(): void {
  arrive();
  nowAndOnUpdate(tellOfArrival);
  nowAndOnUpdate(() => followLostCitation(siteRoot));
  addEventListener('hashchange', () => {
    arrive();
    void tellOfArrival();
  });
}
