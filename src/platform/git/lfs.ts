import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { lfsObjectOf } from '../../model/lfs.ts';
import { sha256 } from '../project-files.ts';

/** What a checkout would put in place of a git LFS pointer, if it has been fetched. Other content stays as it is. */
export function withLfsContent(gitFolder: string, content: Buffer): Buffer {
  const object = lfsObjectOf(content);
  if (object === undefined) return content;
  const file = path.join(gitFolder, 'lfs/objects', object.slice(0, 2), object.slice(2, 4), object);
  const fetched = existsSync(file) ? readFileSync(file) : undefined;
  return fetched && sha256(fetched) === object ? fetched : content;
}
