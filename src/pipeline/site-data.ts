import { summariseLock } from '../baseline/lock-format.ts';
import { sha256 } from '../files/project-files.ts';
import { fileHistory } from '../git/repository.ts';
import { LOCK_FILE } from '../model/baseline.ts';
import type { CheckFile } from '../model/check.ts';
import { diagnosticsOf } from '../model/diagnostic.ts';
import type { SiteData, TrendPoint } from '../model/site-data.ts';
import { readCheckSource } from '../runner/check-files.ts';
import type { Evaluation } from './evaluation.ts';

const TREND_POINTS = 30;

/** `dev` asks again on every save, and history only changes with the commit. */
let latestTrend: { key: string; points: Promise<TrendPoint[]> } | undefined;

function trendOf(checkout: string, commit: string): Promise<TrendPoint[]> {
  const key = `${commit} ${checkout}`;
  if (latestTrend?.key !== key) {
    const points = fileHistory(checkout, commit, LOCK_FILE, TREND_POINTS).then((versions) =>
      versions.map(({ text, ...version }) => ({ ...version, summary: summariseLock(text) })),
    );
    latestTrend = { key, points };
  }
  return latestTrend.points;
}

/** A file that has changed since it ran is withheld: it is not what was judged, and its secrets may have moved. */
function shownSource(root: string, { file, sha256: ranAs, redacted = [] }: CheckFile): string {
  try {
    let text = readCheckSource(root, file);
    if (sha256(text) !== ranAs) return '// This file has changed since it was run.\n';
    for (const [start, end] of redacted.toReversed()) {
      text = `${text.slice(0, start)}[redacted]${text.slice(start, end).replace(/[^\n]/g, '')}${text.slice(end)}`;
    }
    return text;
  } catch (error) {
    return `// ${diagnosticsOf(error)[0]?.message}\n`;
  }
}

export async function siteDataOf({ project, report }: Evaluation): Promise<SiteData> {
  const { root, checkout, config, repositoryPrefix, documents, run } = project;
  return {
    root,
    title: config.title,
    config: config.site,
    repositoryPrefix,
    documents,
    report,
    checkSources: Object.fromEntries(report.checkFiles.map((one) => [one.file, shownSource(root, one)])),
    trend: run.commit ? await trendOf(checkout, run.commit) : [],
  };
}
