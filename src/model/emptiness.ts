/** Ends what a check lacks when a reader gave it nothing. */
export const EMPTY_HINT = '(set allowEmpty: true if there may be none)';

/** What a check lacks when `each` had nothing to examine. */
export const noSubject = (noun: string): string => `at least one ${noun} to examine`;

/** Whether Upheld, and not the check, found this missing, because there was nothing to look at. */
export const isEmptiness = (item: string): boolean =>
  item.endsWith(EMPTY_HINT) || /at least one .* to examine$/.test(item);
