import path from 'node:path';
import { problem, Refusal, type Diagnostic } from '../model/diagnostic.ts';
import type { SiteData } from '../model/site-data.ts';
import type { FileSet } from './file-set.ts';
import { assertWritable, explained, OutFolder } from './out-folder.ts';
import { siteFiles } from './site-files.ts';
import { writeChanged } from './writer.ts';

export { assertWritable };

interface WriteOptions {
  /** An absolute path. */
  out: string;
  search: boolean;
}

/** The site does without its own version of these where the folder has one. */
const OPTIONAL = new Set(['404.html', '.nojekyll']);

async function* writesOf({ files }: FileSet, folder: OutFolder) {
  for (const [file, make] of files) yield folder.writeOf(file, await make());
}

/** Writes the files that changed, removes those that the site no longer has, and touches nothing else. */
export async function writeSite(data: SiteData, options: WriteOptions): Promise<Diagnostic[]> {
  assertWritable(options.out, data.root);
  return writeSiteBeside(data, options, 'Move that away, or give --out another folder.');
}

/** As `writeSite`, into a folder that another program has filled. `hint` says what to do when paths clash. */
export async function writeSiteBeside(data: SiteData, { out, search }: WriteOptions, hint: string) {
  const { set } = siteFiles(data, { search });
  const { files } = set;
  try {
    const folder = new OutFolder(out);
    for (const file of folder.taken([...files.keys()])) {
      if (!OPTIONAL.has(file) && !folder.has(file, (await files.get(file)?.()) ?? '')) {
        const message = `The site needs ${path.join(out, file)}, but something that Upheld did not write is in the way.`;
        throw new Refusal(problem('out-refused', message, hint));
      }
      files.delete(file);
    }
    folder.claim([...files.keys()]);
    await writeChanged(writesOf(set, folder));
  } catch (error) {
    throw explained(error, out);
  }
  return set.diagnostics;
}
