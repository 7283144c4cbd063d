import type { DeclaredCheck } from '../../model/worker-protocol.ts';
import type { Frame } from './stack.ts';

/** The line on which a call starts, with those that its first arguments were wrapped onto. */
function callText(lines: string[], line: number): string {
  return /[([]\s*$/.test(lines[line - 1] ?? '') ? lines.slice(line - 1, line + 2).join('\n') : (lines[line - 1] ?? '');
}

/**
 * Of the calls that led to a check, innermost first, the one where it is written: the first that spells out one of its
 * IDs, or else its name. A wrapper only passes those on.
 */
export function writtenAt(
  { requirements, name }: Pick<DeclaredCheck, 'requirements' | 'name'>,
  file: string,
  frames: Frame[],
  linesOf: (file: string) => string[],
): Pick<DeclaredCheck, 'line' | 'written'> {
  const spelling = (words: string[]) =>
    frames.find((frame) => {
      const text = callText(linesOf(frame.file), frame.line);
      return words.some((word) => [...`'"\``].some((quote) => text.includes(quote + word + quote)));
    });
  const found = spelling(requirements) ?? spelling([name]);
  if (found?.file === file) return { line: found.line };
  const own = frames.find((frame) => frame.file === file);
  const written = found ?? (own ? undefined : frames[0]);
  return { line: own?.line ?? 1, ...(written && { written }) };
}
