import { sha256 } from '../../platform/project-files.ts';
import { fileHistory } from '../../platform/git/repository.ts';
import { LOCK_FILE } from '../../model/baseline.ts';
import type { ProofFile } from '../../model/check.ts';
import type { EarlierText } from '../../model/cited-text.ts';
import { diagnosticsOf } from '../../model/diagnostic.ts';
import { withheld } from '../../model/redaction.ts';
import type { SiteData, TrendPoint } from '../../model/site-data.ts';
import { readCheckSource } from '../../proofs/runner/check-files.ts';
import { summariseLock } from './lock-summary.ts';
import type { Evaluation } from '../evaluate.ts';
import { shownEarlierTexts } from '../shown-history.ts';
import type { Project } from '../../proofs/project.ts';
import { uncommittedFiles } from './uncommitted.ts';

const TREND_POINTS = 30;
/** Every build without a cache parses this much again. */
const SPEC_HISTORY = { commits: 50, bytes: 2 ** 20 };

/** `dev` asks again on every save, and history only changes with the commit. */
let latestTrend: { key: string; points: Promise<TrendPoint[]> } | undefined;

function trendOf({ checkout, requirements }: Project, commit: string): Promise<TrendPoint[]> {
  const key = `${commit} ${checkout} ${requirements.flatMap(({ refines }) => refines)}`;
  if (latestTrend?.key !== key) {
    const points = fileHistory(checkout, commit, LOCK_FILE, TREND_POINTS).then((versions) =>
      versions.map(({ text, ...version }) => ({ ...version, summary: summariseLock(text, requirements) })),
    );
    latestTrend = { key, points };
  }
  return latestTrend.points;
}

/** A file that has changed since it ran is withheld: it is not what was judged, and its secrets may have moved. */
function shownSource(root: string, { file, sha256: ranAs, redacted = [] }: ProofFile): string {
  try {
    const text = readCheckSource(root, file);
    return sha256(text) === ranAs ? withheld(text, redacted) : '// This file has changed since it was run.\n';
  } catch (error) {
    return `// ${diagnosticsOf(error)[0]?.message}\n`;
  }
}

export async function siteDataOf(evaluation: Evaluation): Promise<SiteData> {
  const { project, report } = evaluation;
  let earlier: Promise<EarlierText[]> | undefined;
  const { root, config, repository, documents, run, baseline } = project;
  const sources = [...(report.proofFiles ?? []), ...report.checkFiles].filter(({ binary }) => !binary);
  return {
    root,
    title: config.title,
    config: config.site,
    repositoryPrefix: repository.prefix,
    documents,
    report,
    checkSources: Object.fromEntries(sources.map((one) => [one.file, shownSource(root, one)])),
    ...(config.site.repository && { uncommitted: await uncommittedFiles(project, report) }),
    lockedIds: baseline,
    earlierTexts: evaluation.judged ? () => (earlier ??= shownEarlierTexts(evaluation, SPEC_HISTORY)) : undefined,
    // The trend is the lock's, which holds nothing of other projects.
    trend: run.commit && !evaluation.judged?.reported?.size ? await trendOf(project, run.commit) : [],
  };
}
