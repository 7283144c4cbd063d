import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Range } from 'vscode-languageserver';
import type { TextDocument as Text } from 'vscode-languageserver-textdocument';
import { attempt } from '../../../model/attempt.ts';
import { isInside, projectPath, readProjectText } from '../../../platform/project-files.ts';
import { TextDocument } from './libraries.bundle.ts';
import type { Span } from './mentions/mention.ts';

const LARGEST_FILE = 8 * 2 ** 20;

export const rangeOf = (text: Text, { start, end }: Span): Range => ({
  start: text.positionAt(start),
  end: text.positionAt(end),
});

/** A line counted from 1, without its indent and its end. */
export function lineSpan(text: Text, line = 1): Span & { content: string } {
  const offset = text.offsetAt({ line: line - 1, character: 0 });
  const whole = text.getText().slice(offset, text.offsetAt({ line, character: 0 }));
  const [content, start] = [whole.trim(), offset + Math.max(0, whole.search(/\S/))];
  return { start, end: start + content.length, content };
}

/** The project's files as the editor sees them: an open one by its buffer, any other by the disk. */
export class EditorFiles {
  readonly root: string;
  readonly open = new Map<string, Text>();
  /** The editor may know the folder by a link's name, and takes two names of a file for two files. */
  readonly #rootAsGiven: string;
  readonly #saved = new Map<string, Text>();

  constructor(root: string) {
    this.#rootAsGiven = path.resolve(root);
    this.root = existsSync(root) ? realpathSync(root) : this.#rootAsGiven;
  }

  /** Undefined for what is no file of the project. */
  fileOf(uri: string): string | undefined {
    const absolute = /^file:/i.test(uri) ? fileURLToPath(uri) : undefined;
    const root = absolute && [this.#rootAsGiven, this.root].find((folder) => isInside(folder, absolute));
    return absolute && root ? projectPath(root, absolute) : undefined;
  }

  uriOf(file: string): string {
    return this.open.get(file)?.uri ?? pathToFileURL(path.join(this.#rootAsGiven, file)).href;
  }

  /** One that cannot be read is empty here; reading the project says why. */
  saved(file: string): Text {
    let found = this.#saved.get(file);
    if (found) return found;
    const content = attempt(() => readProjectText(this.root, file, LARGEST_FILE)) ?? '';
    this.#saved.set(file, (found = TextDocument.create(file, '', 0, content)));
    return found;
  }

  text(file: string): Text {
    return this.open.get(file) ?? this.saved(file);
  }

  /** Without a file, forgets all that was read from the disk. */
  forget(file?: string): void {
    if (file === undefined) this.#saved.clear();
    else this.#saved.delete(file);
  }

  /** The text of each open file that differs from the disk. */
  unsaved(): Map<string, string> {
    // Editors differ in the line ends that they send.
    const plain = (text: Text) =>
      text
        .getText()
        .replace(/\r\n/g, '\n')
        .replace(/^\uFEFF|\n$/g, '');
    const edited = [...this.open].filter(([file, text]) => plain(text) !== plain(this.saved(file)));
    return new Map(edited.map(([file, text]) => [file, text.getText()]));
  }
}
