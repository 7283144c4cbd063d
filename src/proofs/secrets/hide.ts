import { merged, type Redact, redactorOf, type Span } from '../../model/redaction.ts';
import type { Secret, SecretRules } from '../../model/secret.ts';
import { secretsInSource } from './in-source.ts';
import { secretsInText } from './in-text.ts';
import { anywhereFinder, type Finder, isHiddenInLock, wholeValueFinder } from './known-values.ts';
import type { Sighting } from './shapes.ts';
import { tokensIn } from './tokens.ts';
import { isDistinctive, withoutRevealed } from './values.ts';

const MOST_CAUSES = 20;

/** Every secret that a text gives away by itself. `known` says what `reveal` has let through. */
function sightingsIn(text: string, rules: SecretRules, known: Secret[] = []): Sighting[] {
  const found = [...secretsInText(text, rules), ...tokensIn(text)];
  if (found.length === 0) return found;
  return withoutRevealed(found, [...known, ...found]).filter(({ origin }) => origin !== 'revealed');
}

function spansOf(sightings: Sighting[], causes?: Set<string>): Span[] {
  for (const { cause } of sightings) causes?.add(cause);
  return sightings.map(({ span }) => span);
}

const revealedAmong = (secrets: Secret[]) => secrets.filter(({ origin }) => origin === 'revealed');

export type Hider = ReturnType<typeof createHider>;

/** Hides what a run has found to be secret, and whatever else a text shows beside a secret key or in a secret's shape. */
export function createHider(secrets: Secret[], rules: SecretRules) {
  const findKnown = anywhereFinder(secrets);
  const hideKnown = redactorOf(findKnown);
  const revealed = revealedAmong(secrets);
  const find: Finder = (text, causes) => [
    ...findKnown(text, causes),
    ...spansOf(sightingsIn(text, rules, revealed), causes),
  ];
  return {
    /** Hides the secrets in a text that belongs to no check. */
    hide: redactorOf(find),
    /** The same for the texts of one check, which met the secrets `own`. It adds to `causes` why it hid something. */
    forCheck(own: Secret[], causes: Set<string>): Redact {
      const findWhole = own.length > 0 ? wholeValueFinder(own) : () => [];
      const hide = redactorOf((text) => [...find(text, causes), ...findWhole(text, causes)]);
      // A service may well be called what its password is. Then the evidence shows that word openly too.
      const openWords = new Set(own.filter(({ openUnder }) => openUnder).map(({ value }) => value));
      return (text, isName) => (isName && openWords.has(text) && find(text).length === 0 ? text : hide(text));
    },
    /** The field of a result that says why something in it is hidden. */
    explained: (causes: Set<string>) =>
      causes.size > 0 ? { hidden: [...causes].sort().slice(0, MOST_CAUSES).map(hideKnown) } : {},
    /** Where a source file spells a secret. */
    spansInSource: (source: string) =>
      merged([...findKnown(source), ...spansOf(withoutRevealed(secretsInSource(source, rules), revealed))]),
    /** The same for a file of data, which holds the secrets `own`. */
    spansInData: (text: string, own: Secret[]) =>
      merged([
        ...[findKnown, anywhereFinder(own), wholeValueFinder(own)].flatMap((finder) => finder(text)),
        ...spansOf(sightingsIn(text, rules, [...revealed, ...own])),
      ]),
  };
}

export type LockHider = (text: string, causes?: Set<string>) => string;

/**
 * Hides a text as it is locked, by what its own check met. Of the default, only what the text itself shows counts
 * there: a secret's shape, or a whole `KEY=value`.
 */
export function lockHiderOf(own: Secret[], rules: SecretRules): LockHider {
  const findKnown = anywhereFinder(own.filter(isHiddenInLock));
  const revealed = revealedAmong(own);
  const find: Finder = (text, causes) => {
    const isAssigned = ({ value, span }: Sighting) => text[span[0] - 1] === '=' && isDistinctive(value);
    const certain = sightingsIn(text, rules, revealed).filter((one) => isHiddenInLock(one) || isAssigned(one));
    return [...findKnown(text, causes), ...spansOf(certain, causes)];
  };
  return (text, causes) => redactorOf((whole) => find(whole, causes))(text);
}
