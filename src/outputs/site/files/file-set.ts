import { warning, type Diagnostic } from '../../../model/diagnostic.ts';

export type Content = string | Uint8Array;
type MakeContent = () => Content | Promise<Content>;

/** Lists what Upheld wrote into a folder. Nothing else there is ever changed or removed. */
export const MANIFEST = '.upheld-site.json';

export const staysInside = (file: string): boolean => !/(^|\/)\.{0,2}(\/|$)|[\\\0]/.test(file);

/** The files of a site by path. Each is made only when asked for, so a server renders just the pages it serves. */
export class FileSet {
  readonly files = new Map<string, MakeContent>();
  readonly diagnostics: Diagnostic[] = [];

  /** The first claim to a path stands. `origin` is the project file that is left out when this one comes second. */
  add(file: string, make: MakeContent, origin?: string): void {
    if (staysInside(file) && !this.files.has(file)) this.files.set(file, make);
    else if (origin !== undefined) {
      const message = `${origin} is left out of the site, because another file already has the path ${file}.`;
      this.diagnostics.push(warning('site-path-taken', message, 'Rename or move the file.', { file: origin }));
    }
  }
}
