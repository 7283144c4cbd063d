import {
  createDocumentMemory,
  DOCUMENT_EXTENSION,
  type Project,
  readEdited,
  type ServerFlags,
} from '../../../commands/editing.ts';
import { findFiles } from '../../../platform/project-files.ts';
import { readOnce } from '../../../platform/folder.ts';
import { EditorFiles } from './files.ts';
import { View, type ViewMemory } from './view.ts';

/** The project as it is being edited. It is read again when it has changed and someone asks. */
export class Workspace {
  readonly setting: ServerFlags;
  readonly files: EditorFiles;
  /** Counts the edits, to buffers and to the disk. */
  edits = 0;
  readonly #documents = createDocumentMemory();
  /** What was read from the disk since it last changed. */
  #recalled = new Map<string, unknown>();
  readonly #memory: ViewMemory = { scans: new Map(), find: (patterns) => this.#find(patterns) };
  #reading: Promise<unknown> = Promise.resolve();
  #last: { key: string; disk: unknown; project: Project } | undefined;
  #view: Promise<View> | undefined;
  /** Keystrokes that come during one reading share the next. */
  #waiting: Promise<View> | undefined;

  constructor(setting: ServerFlags) {
    this.setting = setting;
    this.files = new EditorFiles(setting.root);
  }

  #find(patterns: string[]): string[] {
    const folder = { root: this.files.root, remembered: this.#recalled };
    return readOnce(folder, `found ${patterns.join('\n')}`, () => findFiles(folder.root, patterns));
  }

  /** The text of a buffer is another. Only a change to what the project says is an edit. */
  changed(isEdit: boolean): void {
    if (isEdit) this.edits++;
    this.#view = undefined;
  }

  /** Without a file, nothing is known to have changed, but nothing that was read is trusted. */
  changedOnDisk(file?: string): void {
    this.files.forget(file);
    this.#recalled = new Map();
    this.changed(file !== undefined);
  }

  /** One reading waits for another, as they share a memory. */
  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    return (this.#reading = this.#reading.then(work, work));
  }

  #read(texts: Map<string, string>): Promise<Project> {
    return readEdited({ ...this.setting, unsaved: texts, remembered: this.#recalled, memory: this.#documents });
  }

  /** The project as it would be with these texts saved. */
  readWith(texts: Map<string, string>): Promise<Project> {
    return this.#inTurn(() => this.#read(texts));
  }

  /** Waits out any change that comes meanwhile, so that its places are those of the present text. */
  async view(): Promise<View> {
    for (;;) {
      const asked = (this.#view ??= this.#next());
      const view = await asked;
      if (asked === this.#view) return view;
    }
  }

  #next(): Promise<View> {
    return (this.#waiting ??= this.#inTurn(async () => {
      this.#waiting = undefined;
      const included = new Set(this.#last?.project.documents.flatMap(({ includes }) => includes));
      const unsaved = this.files.unsaved();
      // Typing in any other file cannot change what the specs say.
      const key = JSON.stringify([...unsaved].filter(([file]) => DOCUMENT_EXTENSION.test(file) || included.has(file)));
      const disk = this.#recalled;
      if (this.#last?.key !== key || this.#last.disk !== disk)
        this.#last = { key, disk, project: await this.#read(unsaved) };
      return new View(this.#last.project, this.files, this.#memory);
    }));
  }
}
