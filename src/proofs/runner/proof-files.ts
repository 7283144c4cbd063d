import { isUtf8 } from 'node:buffer';
import picomatch from 'picomatch';
import type { BoundResult, CheckFile, ProofFile } from '../../model/check.ts';
import { diagnosticsOf } from '../../model/diagnostic.ts';
import type { Span } from '../../model/redaction.ts';
import type { ProofPatterns } from '../../model/worker-protocol.ts';
import { isInstalled } from '../../model/standard.ts';
import { readProjectFile, sha256 } from '../../platform/project-files.ts';

const LARGEST_PROOF_FILE = 256 * 2 ** 20;
const LARGEST_PROOF_TEXT = 8 * 2 ** 20;

/** Whether `proofs` matches a path. As for every glob of the config, `!` excludes and case is ignored. */
export function proofMatcher(patterns: string[]): (file: string) => boolean {
  const matcher = (globs: string[]) =>
    picomatch(
      globs.map((glob) => glob.replace(/^!?(\.\/)?/, '')),
      { dot: true, nocase: true },
    );
  const [includes, excludes] = [false, true].map((negated) =>
    matcher(patterns.filter((glob) => glob.startsWith('!') === negated)),
  );
  return (file) => !!includes?.(file) && !excludes?.(file);
}

/** The same for a worker, which would take long to load a library of globs. */
export function proofPatterns(patterns: string[]): ProofPatterns {
  const sources = (negated: boolean) =>
    patterns
      .filter((glob) => glob.startsWith('!') === negated && glob.length > Number(negated))
      .map((glob) => picomatch.makeRe(glob.replace(/^!?(\.\/)?/, ''), { dot: true }).source);
  return { include: sources(false), exclude: sources(true) };
}

/** Text as `readCheckSource` gives it, or else bytes. Undefined for what cannot be read, which its check reports. */
export function readProofFile(root: string, file: string): string | Buffer | undefined {
  try {
    const bytes = readProjectFile(root, file, LARGEST_PROOF_FILE);
    const isText = bytes.length <= LARGEST_PROOF_TEXT && isUtf8(bytes) && !bytes.includes(0);
    return isText ? new TextDecoder().decode(bytes).replace(/\r\n/g, '\n') : bytes;
  } catch (error) {
    diagnosticsOf(error);
    return undefined;
  }
}

/** The helpers, schemas and controls of a run's checks. */
export async function describeProofFiles(
  root: string,
  { results, checkFiles }: { results: BoundResult[]; checkFiles: CheckFile[] },
  proofs: string[],
  findSpans: (file: string, text: string) => Promise<Span[]>,
): Promise<ProofFile[]> {
  const imports = [...new Set(checkFiles.flatMap((one) => one.imports ?? []))];
  const isProof = imports.length > 0 ? proofMatcher(proofs) : () => false;
  const helpers = imports.filter((file) => isProof(file) || isInstalled(file));
  const files = new Set([...helpers, ...results.flatMap((one) => one.proofData ?? [])]);
  for (const { file } of checkFiles) files.delete(file);
  const described = [...files].sort().map(async (file): Promise<ProofFile[]> => {
    const content = readProofFile(root, file);
    if (content === undefined) return [];
    if (typeof content !== 'string') return [{ file, sha256: sha256(content), binary: true }];
    const redacted = await findSpans(file, content);
    return [{ file, sha256: sha256(content), ...(redacted.length > 0 && { redacted }) }];
  });
  return (await Promise.all(described)).flat();
}
