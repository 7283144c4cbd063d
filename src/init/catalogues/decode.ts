import { LARGEST_FILE } from '../../inputs/standards/pin.ts';
import { type Diagnostic, warning } from '../../model/diagnostic.ts';
import { readProjectContent } from '../../platform/project-files.ts';
import { badCatalogue, GET_IT_AGAIN } from './catalogue.ts';

export const isTable = (file: string): boolean => /\.(?:csv|tsv|txt)$/i.test(file);

/** The text of a catalogue's file, with uniform line ends. Excel saves UTF-16 and the code page of Windows too. */
export function readCatalogueText(root: string, file: string, warnings: Diagnostic[]): string {
  const bytes = readProjectContent(root, file, LARGEST_FILE);
  const mark = bytes.toString('hex', 0, 2);
  const encoding = mark === 'fffe' ? 'utf-16le' : mark === 'feff' ? 'utf-16be' : 'utf-8';
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    text = new TextDecoder(encoding).decode(bytes);
    if (!isTable(file) || ['fffe', 'feff', 'efbb'].includes(mark)) {
      const line = text.slice(0, text.indexOf('\uFFFD')).split('\n').length;
      const message = `${file} is not valid ${encoding.toUpperCase()}.`;
      throw badCatalogue(message, `Save it as UTF-8. ${GET_IT_AGAIN}`, { file, line });
    }
    // Without `stream`, some versions of Node read this as Latin-1, which has no curly quotes.
    text = new TextDecoder('windows-1252').decode(bytes, { stream: true });
    const hint = 'If its letters look wrong, save it as "CSV UTF-8" and import it again.';
    warnings.push(warning('not-utf8', `${file} is not UTF-8, so it was read as Windows-1252.`, hint, { file }));
  }
  if (text.includes('\0')) throw badCatalogue(`${file} is not a text file.`, 'Save it as "CSV UTF-8".', { file });
  return text.replace(/\r\n?/g, '\n');
}
