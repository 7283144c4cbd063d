/** Git LFS keeps every pointer below this size. */
export const LFS_POINTER_BYTES = 1024;

export const LFS_POINTER = 'a git LFS pointer, not the file itself';
export const FETCH_LFS = 'Run `git lfs pull`; in GitHub Actions, check out with `lfs: true`.';

/** What blocks a check that would take a pointer for its evidence. */
export const unfetched = (file: string): string => `${file} (${LFS_POINTER}; \`git lfs pull\` fetches it)`;

const POINTER =
  /^version https:\/\/(?:git-lfs|hawser)\.github\.com\/spec\/v1\s+(?:ext-.*\s+)*oid sha256:([\da-f]{64})\s+size \d+\s*$/;

const decoder = new TextDecoder();

/** The SHA-256 of the file that a git LFS pointer stands for. Undefined for any other content. */
export const lfsObjectOf = (content: Uint8Array): string | undefined =>
  content.length < LFS_POINTER_BYTES ? POINTER.exec(decoder.decode(content))?.[1] : undefined;
