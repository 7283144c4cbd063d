import { diffWordsWithSpace } from 'diff';
import type { Baseline } from '../model/baseline.ts';
import type { Waiver } from '../model/config.ts';
import { type Change, CHANGE_KINDS, type DiffPart, type JudgedWaiver } from '../model/report.ts';
import type { Requirement } from '../model/requirement.ts';
import { type Assessed, entriesFor } from './assess.ts';
import { type Case, scopeOf } from './case.ts';
import { improvementOf } from './compare.ts';
import type { JudgedSetback } from './setbacks.ts';

const BINDING = /\b(MUST|SHALL|REQUIRED)\b/g;
const OPTIONAL = /\b(SHOULD|MAY|RECOMMENDED|OPTIONAL)\b/i;
/** A diff takes time in proportion to the square of the edits; past this it is shown as a replacement. */
const MOST_EDITS = 2000;

const bindingWords = (text = '') => text.match(BINDING)?.length ?? 0;

function wordDiff(before: string, now: string): DiffPart[] {
  const parts = diffWordsWithSpace(before, now, { maxEditLength: MOST_EDITS });
  return (
    parts?.map(({ added, removed, value }) => ({
      kind: added ? 'added' : removed ? 'removed' : 'same',
      text: value,
    })) ?? [
      { kind: 'removed', text: before },
      { kind: 'added', text: now },
    ]
  );
}

function weakening(before: Requirement, now: Requirement, diff: DiffPart[]): string | undefined {
  const softened = diff.some(({ kind, text }, index) => {
    const next = diff[index + 1];
    if (kind !== 'removed' || next?.kind !== 'added') return false;
    return bindingWords(text) > bindingWords(next.text) && OPTIONAL.test(next.text);
  });
  const fewer = bindingWords(now.text) < bindingWords(before.text);
  const shorter = now.clauses.length < before.clauses.length && bindingWords(now.text) < before.clauses.length;
  if (!softened && !fewer && !shorter) return undefined;
  const lost = before.clauses.filter((clause) => !now.clauses.includes(clause));
  return `It demands less. It said: ${lost.map((clause) => `"${clause}"`).join(' ') || `"${before.text}"`}`;
}

function editedCheck({ checks, own, requirement }: Assessed, baseline: Baseline, given: Case): string | undefined {
  const [entry] = entriesFor(requirement, baseline);
  if (!entry || entry.status === 'pass' || own.status !== 'pass') return undefined;
  const wanting = entry.checks.filter(({ outcome }) => outcome !== 'pass');
  const suspects = wanting.length > 0 ? wanting : entry.checks;
  const files = new Set(
    [...suspects, ...checks.filter(({ name }) => suspects.some((one) => one.name === name))].map(({ file }) => file),
  );
  return given.checkFiles
    .filter(({ file }) => files.has(file))
    .flatMap(({ file, imports = [] }) => [file, ...imports])
    .concat([...files].filter((file) => /\.[cm]?[jt]s$/.test(file)))
    .find((file) => given.base?.changedFiles.has(file));
}

function addedWaivers(waivers: JudgedWaiver[], earlier: Waiver[]): Change[] {
  const terms = ({ requirement, by, reason, expires }: Waiver) => JSON.stringify([requirement, by, reason, expires]);
  const known = new Set(earlier.map(terms));
  return waivers
    .filter((waiver) => !known.has(terms(waiver)))
    .map(({ requirement: id, by, reason, expires, state }) => {
      const flaw = state === 'expired' || state === 'unauthorised' ? ` It is ${state}, and lifts nothing.` : '';
      return { id, kind: 'waiver-added', message: `Waived by ${by} until ${expires}.${flaw}`, reason };
    });
}

/** What changed since the base or, without one, since the lock was last accepted. */
export function changesOf(
  assessed: Map<string, Assessed>,
  setbacks: JudgedSetback[],
  waivers: JudgedWaiver[],
  given: Case,
): Change[] {
  const baseline = given.base?.baseline ?? given.baseline;
  if (!baseline) return [];
  const earlier = new Map(given.base?.requirements.map((requirement) => [requirement.id, requirement]));
  const hashes = new Map(
    [...baseline.values()].filter(({ status }) => status !== 'removed').map(({ id, hash }) => [id, hash]),
  );
  for (const { id, hash } of earlier.values()) hashes.set(id, hash);
  const reasons = new Map(
    setbacks.filter(({ accepted }) => accepted).map(({ id, rule, accepted }) => [`${rule} ${id}`, accepted]),
  );

  const changes = given.base ? addedWaivers(waivers, given.base.config.waivers) : [];
  const add = (id: string, kind: Change['kind'], message: string, reason?: string, diff?: DiffPart[]) =>
    changes.push({ id, kind, message, ...(diff && { diff }), ...(reason && { reason }) });

  for (const item of assessed.values()) {
    const { id, was, hash, text } = item.requirement;
    const known = [id, ...was].filter((one) => hashes.has(one));
    if (known.length === 0) add(id, 'added', `A new requirement; its status is ${item.standing.status}.`);
    for (const former of known) {
      if (former !== id) add(id, 'renamed', `It was ${former}.`);
      const before = earlier.get(former);
      const changed = hashes.get(former) !== hash;
      hashes.delete(former);
      if (!changed) continue;
      const diff = before && wordDiff(before.text, text);
      add(id, 'reworded', 'Its text changed.', reasons.get(`stale ${id}`), diff);
      const weaker = before && diff && weakening(before, item.requirement, diff);
      if (weaker) add(id, 'weakened', weaker, reasons.get(`stale ${id}`));
    }
    const better = known.length > 0 && improvementOf(item, entriesFor(item.requirement, baseline));
    if (better) add(id, 'improved', better);
    const edited = given.base && editedCheck(item, baseline, given);
    if (edited) add(id, 'check-edited', `It turned green in the change that edited ${edited}.`);
  }
  for (const id of hashes.keys()) add(id, 'removed', 'It is in no spec any more.', reasons.get(`removed ${id}`));
  for (const { id, rule, message, accepted } of setbacks) {
    if (rule !== 'stale' && rule !== 'removed' && (rule !== 'new-failure' || baseline.has(id)))
      add(id, 'regressed', message, accepted);
  }
  const inScope = scopeOf(given.filters);
  return changes
    .filter(({ id }) => inScope(id))
    .sort((a, b) => CHANGE_KINDS.indexOf(a.kind) - CHANGE_KINDS.indexOf(b.kind));
}
