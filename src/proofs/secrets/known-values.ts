import { type Span, spanFinder } from '../../model/redaction.ts';
import type { Secret } from '../../model/secret.ts';
import { isDistinctive, isHiddenEverywhere, isWeak } from './values.ts';

/** Gives the places of secrets in a text, and adds the cause of each to `causes`. */
export type Finder = (text: string, causes?: Set<string>) => Span[];

/** A guess that spans lines may be a whole file of settings. Only a line like those of a key is hidden by itself. */
const isTellingLine = (line: string) => /^[\w+/=.-]{16,}$/.test(line.trim());

function formsOf({ value, origin }: Secret): string[] {
  const lines = value
    .split(/[\r\n]+/)
    .filter((line) => (origin === 'named' ? line.trim().length >= 6 : isTellingLine(line)));
  const encoded = isDistinctive(value) ? [Buffer.from(value).toString('base64').replace(/=+$/, '')] : [];
  return [value, ...lines, ...encoded];
}

function finderOf(causeOf: Map<string, string>, counts?: Parameters<typeof spanFinder>[1]): Finder {
  const find = spanFinder(causeOf.keys(), counts);
  return (text, causes) => find(text, (value) => causes?.add(causeOf.get(value) ?? ''));
}

/** Finds the secrets that are hidden wherever they stand. */
export const anywhereFinder = (secrets: Secret[]): Finder =>
  finderOf(new Map(secrets.filter(isHiddenEverywhere).flatMap((one) => formsOf(one).map((form) => [form, one.cause]))));

const BEFORE_VALUE = /(^|["'`=[\n\t,;|>│]|: )\s*$/;
const AFTER_VALUE = /^( *($|[\r\n\t,;|}\]<│#])|\\*["'`]|\\[nr])/;
const KEY_BEFORE = /([\w.-]+)\\*["']?[ \t]*[:=][ \t]*\\*["']?$/;

/** Finds a check's own short or plain secrets, where one stands as a whole value and not under an ordinary key. */
export function wholeValueFinder(secrets: Secret[]): Finder {
  const weak = new Map(
    secrets
      .filter(isWeak)
      .toReversed()
      .map((one) => [one.value, one]),
  );
  return finderOf(new Map([...weak].map(([value, { cause }]) => [value, cause])), (text, [start, end], value) => {
    const before = text.slice(Math.max(0, start - 110), start);
    const after = text.slice(end, end + 12);
    const isKey = /^\\*["']:/.test(after);
    if (isKey || !BEFORE_VALUE.test(before) || !AFTER_VALUE.test(after)) return false;
    return !weak.get(value)?.openUnder?.includes(KEY_BEFORE.exec(before)?.[1] ?? '');
  });
}

/** What a guess at a key hides is left in the lock, so that no guess changes what the gate compares. */
export const isHiddenInLock = ({ origin }: Secret): boolean => origin === 'named' || origin === 'shape';
