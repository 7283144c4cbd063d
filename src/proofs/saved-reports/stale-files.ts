import { globSync } from 'tinyglobby';
import { attempt } from '../../model/attempt.ts';
import { type Diagnostic, warning } from '../../model/diagnostic.ts';
import { memoize } from '../../model/memoize.ts';
import { REDACTED } from '../../model/redaction.ts';
import type { Report } from '../../model/report.ts';
import { git } from '../../platform/git/git.ts';
import { changedFiles, unknownChanges } from '../../platform/git/repository.ts';
import { hasEntry, readProjectFile, sha256 } from '../../platform/project-files.ts';
import { searchedBy, searchesIn } from '../evidence/stores/glob.ts';
import type { Project } from '../project.ts';
import { REMAKE, reportProblem, type Saved } from './saved-report.ts';

const LARGEST_EVIDENCE = 2 ** 31 - 1;

const receiptsOf = ({ requirements }: Report) =>
  requirements.flatMap(({ checks }) =>
    checks.filter(({ source }) => source !== 'sign-off').flatMap(({ receipts }) => receipts),
  );

/** A checkout may have other line ends than the one that the report was made in. */
function hashesOf(root: string, file: string): string[] {
  const bytes = attempt(() => readProjectFile(root, file, LARGEST_EVIDENCE));
  if (!bytes) return [];
  if (bytes.length > 2 ** 26 || bytes.includes(0)) return [sha256(bytes)];
  const plain = bytes.toString('latin1').replaceAll('\r\n', '\n');
  const forms = [plain, plain.replace(/^\xef\xbb\xbf/, ''), plain.replaceAll('\n', '\r\n')];
  return [bytes, ...forms.map((form) => Buffer.from(form, 'latin1'))].map(sha256);
}

/** The files whose content or presence is not what the report records. A member of an archive goes with its archive. */
function differingFiles(report: Report, root: string, hashesNow: (file: string) => string[]): string[] {
  const isInProject = (file: string) =>
    !/!\/|^(<(scratch|text)>|\/|\.\.\/|[a-z]:)/i.test(file) && !file.includes(REDACTED) && !file.endsWith('…');
  const differs = (file: string, hash: string) => !hashesNow(file).includes(hash);
  return [
    ...[...(report.proofFiles ?? []), ...(report.evidenceFiles ?? [])]
      .filter((one) => differs(one.file, one.sha256))
      .map(({ file }) => file),
    ...receiptsOf(report).flatMap((receipt) => {
      if ((receipt.kind !== 'read' && receipt.kind !== 'exists') || !isInProject(receipt.path)) return [];
      const isSame =
        receipt.kind === 'read'
          ? !differs(receipt.path, receipt.sha256)
          : receipt.exists === hasEntry(root, receipt.path);
      return isSame ? [] : receipt.path;
    }),
  ];
}

/** What git says has changed since the report's commit, for what has no hash in it: pages, and what globs find. */
async function changedSince(report: Report, { root, checkout, run, tree }: Project): Promise<string[]> {
  const { commit } = report.run;
  if (!commit || !/^[0-9a-f]+$/.test(commit)) return [];
  const { files, fault } = await changedFiles(checkout, commit, tree ? (run.commit ?? undefined) : undefined);
  // A shallow clone or an unpacked copy may lack the report's commit, and then only the hashes tell.
  if (fault && (await git(checkout, 'cat-file', '-e', commit)) !== undefined) throw unknownChanges(commit, fault);
  const changed = [...files];
  if (changed.length === 0) return [];
  const receipts = receiptsOf(report);
  if (report.run.dirty) {
    // Any of these may have changed before the run, so only a glob that now finds another number of files tells.
    const globs = searchesIn(receipts).filter(({ tracked }) => !tracked);
    return globs.flatMap((glob) => {
      const isFound = searchedBy([glob]);
      const reached = changed.filter(isFound);
      const options = { cwd: root, dot: true, ignore: '**/.git', expandDirectories: false };
      const hasOthers = reached.length > 0 && globSync(glob.pattern, options).filter(isFound).length !== glob.matches;
      return hasOthers ? reached : [];
    });
  }
  const places = new Set([
    ...report.checkFiles.flatMap(({ imports = [] }) => imports),
    ...receipts.flatMap((receipt) =>
      'path' in receipt && receipt.kind !== 'exists' ? (receipt.path.split('!/')[0] ?? []) : [],
    ),
    ...report.requirements.flatMap(({ checks }) =>
      checks.filter(({ source }) => source === 'junit').map(({ file }) => file),
    ),
  ]);
  const isSearched = searchedBy(receipts);
  const isAtOrBelow = (file: string) =>
    file.split('/').some((_, index, parts) => places.has(parts.slice(0, index + 1).join('/')));
  return changed.filter((file) => isSearched(file) || isAtOrBelow(file));
}

async function trackedAmong(
  files: string[],
  commits: (string | null)[],
  checkout: string,
): Promise<(file: string) => boolean> {
  const some = files.length > 100 ? [] : files.map((file) => `:(literal)${file}`);
  const lists = await Promise.all([
    git(checkout, 'ls-files', '-z', '--', ...some),
    ...commits.map((commit) =>
      commit ? git(checkout, 'ls-tree', '-r', '-z', '--name-only', '--end-of-options', commit, ...some) : '',
    ),
  ]);
  const tracked = lists.flatMap((list) => list?.split('\0') ?? []);
  const exact = new Set(tracked);
  return (file) => exact.has(file) || tracked.some((one) => one.startsWith(`${file}/`));
}

/** An error for each tracked file that is not as the reports met it, and a warning for any other. */
export async function staleFiles(all: Saved[], project: Project): Promise<Diagnostic[]> {
  const hashes = memoize((file: string) => hashesOf(project.root, file));
  const stale = new Map<string, string>();
  for (const { file, report } of all) {
    const found = [...differingFiles(report, project.root, hashes), ...(await changedSince(report, project))];
    for (const path of found) stale.set(path, file);
  }
  if (stale.size === 0) return [];
  const commits = [...new Set([project.run.commit, ...all.map(({ report }) => report.run.commit)])];
  const isTracked = await trackedAmong([...stale.keys()], commits, project.checkout);
  return [...stale].map(([path, file]) => {
    const state = hasEntry(project.root, path) ? 'differs' : 'is gone';
    if (isTracked(path)) return reportProblem(file, `was made from other files: ${path} ${state}.`);
    return warning(
      'report-outdated',
      `${path} ${state} since ${file} was made, so a result may be out of date.`,
      REMAKE,
      { file: path },
    );
  });
}
