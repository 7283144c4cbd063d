import { refuseEmpty } from '../empty/empty-evidence.ts';
import { guardMessage } from '../empty/message.ts';
import { LIMITS } from '../limits.ts';
import type { Reading } from '../reading.ts';
import { withSourceTexts } from '../unresolved/unresolved.ts';
import type { WithLines } from './lines.ts';
import { overLimit } from './malformed.ts';
import { namingCauses } from './parsers.ts';
import { unlessTemplate } from './template.ts';

/** A format whose parser knows its lines, and may leave values unresolved. */
export interface PlacedFormat<Value> {
  /** `file` opens the IDs of its items. */
  parse(text: string, file: string): WithLines<Value>;
  /** Names what is missing from a file that holds nothing, such as `settings`. */
  lacking(value: Value): string | undefined;
  /** Set where a tool reads many such files as one, so that an empty one among them is usual. */
  isOneOfMany?: true;
  /** The data to search for secrets, where the value itself would mislead. */
  searchable?(value: Value): unknown;
  /** A last change to the value, once its unresolved parts are handed over. */
  finish?(value: Value): void;
}

export const readerOf =
  <Value>({ parse, lacking, isOneOfMany, searchable = withSourceTexts, finish }: PlacedFormat<Value>) =>
  async (reading: Reading, name: string): Promise<unknown> => {
    const { session, files, options } = reading;
    const file = await files.one(name);
    files.tolerate([file], options);
    const label = files.store.label(file);
    const { text } = await files.asSupport.text(file);
    const { value } = reading.parseText(file, text, () => {
      if (text.length > LIMITS.settingsBytes) throw overLimit(LIMITS.settingsBytes, 'bytes');
      return /\S/.test(text)
        ? unlessTemplate(text, () => namingCauses(text, () => parse(text, label)))
        : parse('', label);
    });
    const absent = lacking(value);
    if (!absent) session.empty.sawContent();
    else if (isOneOfMany) session.empty.sawNothing(`${absent} in ${label}`, options);
    else refuseEmpty(session, `${absent} in ${label}`, options);
    reading.keepSecretsIn(file, searchable(value));
    // The lines come from a second parse, since the check may change its own value.
    session.parsedFrom?.(value, { file: label, size: text.length, lines: () => parse(text, label).lineOf });
    const handed = reading.handOver(label, value);
    finish?.(handed);
    return guardMessage(session, await reading.deliver(label, handed), label);
  };
