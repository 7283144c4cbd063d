import { isUtf8 } from 'node:buffer';
import picomatch from 'picomatch';
import type { BoundResult, CheckFile, ProofFile } from '../../model/check.ts';
import type { Span } from '../../model/redaction.ts';
import type { ProofPatterns } from '../../model/worker-protocol.ts';
import { isInstalled } from '../../model/standard.ts';
import { readProjectFile, sha256 } from '../../platform/project-files.ts';
import { attempt } from '../../model/attempt.ts';

const LARGEST_PROOF_FILE = 256 * 2 ** 20;
const LARGEST_PROOF_TEXT = 8 * 2 ** 20;

/** The globs that include, or else those that exclude, without their `!`. */
const globsOf = (patterns: string[], negated: boolean) =>
  patterns.flatMap((glob) => (glob.startsWith('!') === negated && glob.replace(/^!?(\.\/)?/, '')) || []);

/** Whether `proofs` matches a path. As for every glob of the config, `!` excludes and case is ignored. */
export function proofMatcher(patterns: string[]): (file: string) => boolean {
  const includes = picomatch(globsOf(patterns, false), { dot: true, nocase: true });
  const excludes = picomatch(globsOf(patterns, true), { dot: true, nocase: true });
  return (file) => includes(file) && !excludes(file);
}

/** The same for a worker, which would take long to load a library of globs. */
export function proofPatterns(patterns: string[]): ProofPatterns {
  const sourceOf = (glob: string) => picomatch.makeRe(glob, { dot: true }).source;
  return { include: globsOf(patterns, false).map(sourceOf), exclude: globsOf(patterns, true).map(sourceOf) };
}

/** Text as `readCheckSource` gives it, or else bytes. Undefined for what cannot be read, which its check reports. */
export function readProofFile(root: string, file: string): string | Buffer | undefined {
  const bytes = attempt(() => readProjectFile(root, file, LARGEST_PROOF_FILE));
  const isText = bytes && bytes.length <= LARGEST_PROOF_TEXT && isUtf8(bytes) && !bytes.includes(0);
  return isText ? new TextDecoder().decode(bytes).replace(/\r\n/g, '\n') : bytes;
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
