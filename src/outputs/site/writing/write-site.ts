import path from 'node:path';
import { INTERRUPTED, problem, Refusal, type Diagnostic } from '../../../model/diagnostic.ts';
import type { Run } from '../../../model/report.ts';
import type { SiteData } from '../../../model/site-data.ts';
import { MANIFEST, type FileSet } from '../files/file-set.ts';
import { siteFiles } from '../files/site-files.ts';
import { SEARCH_FOLDER } from '../search/text-index.ts';
import { isHeadline, noticesFor } from './invalid-site.ts';
import { assertWritable, explained, OutFolder, PERMALINKS } from './out-folder.ts';
import { Swap, swapFiles } from './swap.ts';
import { stageChanged } from './writer.ts';

interface WriteOptions {
  /** An absolute path. */
  out: string;
  search: boolean;
  signal?: AbortSignal | undefined;
}

type Files = FileSet['files'];

/** The site does without its own version of these where the folder has one. */
const OPTIONAL = new Set(['404.html', '.nojekyll']);

/** Folders of very many files, which may stand in a site that says it is invalid. */
const WITHOUT_STATUS = [PERMALINKS, SEARCH_FOLDER];

/** Drops the files that another program has already put there, and refuses to write over anything else. */
async function yieldToOthers(files: Files, folder: OutFolder, leaving: Set<string>, out: string, hint: string) {
  for (const [file, make] of files) {
    const kind = folder.isOwn(file) ? 'absent' : folder.kindOf(file);
    if (kind === 'absent' || (kind === 'file' && leaving.has(file.toLowerCase()))) continue;
    if (!OPTIONAL.has(file) && !folder.has(file, await make())) {
      const message = `The site needs ${path.join(out, file)}, but something that Upheld did not write is in the way.`;
      throw new Refusal(problem('out-refused', message, hint));
    }
    files.delete(file);
  }
}

interface Changes {
  changed: string[];
  stale: string[];
  /** Of the new site. */
  manifest: string;
}

/** Where one swap cannot do it, or would be slow, the site says that it is invalid until a second one. */
function commitInTwo(swap: Swap, out: string, { changed, stale, manifest }: Changes, run: Run, folder: OutFolder) {
  const headlines = changed.filter(isHeadline);
  const outdated = [...stale, ...changed.filter((file) => !isHeadline(file) && folder.isOwn(file))];
  const notices = noticesFor(headlines, { run, diagnostics: [INTERRUPTED] });
  swapFiles(out, new Map([[MANIFEST, manifest], ...notices, ...outdated.map((file) => [file, undefined] as const)]));
  const moved = WITHOUT_STATUS.filter((one) => swap.moveIfNew(one));
  const rest = changed.filter((file) => !isHeadline(file) && !moved.some((one) => file.startsWith(`${one}/`)));
  swap.commit([...rest, ...headlines]);
}

async function replaceSite(files: Files, folder: OutFolder, { out, signal }: WriteOptions, run: Run, hint: string) {
  const stale = folder.ownFiles(files);
  // On a disk that ignores case, a renamed page and the one that it replaces are one file.
  const leaving = new Set(stale.map((file) => file.toLowerCase()));
  await yieldToOthers(files, folder, leaving, out, hint);
  const names = [...files.keys()];
  const isRecased = stale.length > 0 && names.some((file) => leaving.has(file.toLowerCase()));

  const swap = new Swap(out);
  const inOne = swap.isAtomic && !!folder.owned && !isRecased;
  async function* writes() {
    for (const [file, make] of files) {
      signal?.throwIfAborted();
      yield { file, content: await make(), mayExist: folder.isOwn(file) && (inOne || !isHeadline(file)) };
    }
  }
  try {
    const changed = await stageChanged(writes(), { out, staging: swap.staging });
    const manifest = JSON.stringify({ files: names });
    if (!inOne) return commitInTwo(swap, out, { changed, stale, manifest }, run, folder);
    swap.stage(MANIFEST, manifest);
    swap.commit([MANIFEST, ...changed, ...stale]);
  } finally {
    swap.close();
  }
}

/** Changes the files that differ and removes those that the site no longer has, all at once. It touches nothing else. */
export async function writeSite(data: SiteData, options: WriteOptions): Promise<Diagnostic[]> {
  assertWritable(options.out, data.root);
  return writeSiteBeside(data, options, 'Move that away, or give --out another folder.');
}

/** As `writeSite`, into a folder that another program has filled. `hint` says what to do when paths clash. */
export async function writeSiteBeside(data: SiteData, options: WriteOptions, hint: string): Promise<Diagnostic[]> {
  try {
    const folder = new OutFolder(options.out);
    const earlier = data.report.gate.verdict === 'invalid' ? folder.owned : undefined;
    const { set } = siteFiles(data, { search: options.search, earlier });
    await replaceSite(set.files, folder, options, data.report.run, hint);
    return set.diagnostics;
  } catch (error) {
    throw explained(error, options.out);
  }
}
