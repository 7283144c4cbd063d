import { bySeverity, type JudgedRequirement, type Report } from '../../model/report.ts';
import type { SiteData } from '../../model/site-data.ts';
import { sha256 } from '../../platform/project-files.ts';
import { requirementOf } from '../wording/wording.ts';
import { groupBy, groupPairs } from '../../model/group-by.ts';
import { tally, type ShownRequirement } from './appearance.ts';
import { hostLinks, upstreamLinks } from './hosts.ts';
import { holdingsOf } from './owners.ts';
import { navigationOf } from './navigation.ts';

/** What a page's head links to, relative to the site's root. */
export interface Assets {
  styles: string[];
  icon: string;
  logoDark?: string;
  /** Changes with the built-in script and styles, so that no browser mixes two versions. */
  version: string;
}

export interface SiteOptions {
  search: boolean;
  /** Set when the site is served live: tells one state of the project from the next. */
  revision?: string;
  /** Links name each page's file, so that a folder on disk browses without script. */
  offline?: boolean;
  /** The files of the site that this one replaces. An invalid run keeps its permalinks. */
  earlier?: Iterable<string> | undefined;
}

/** So many items of a list fit on the overview. A site that may have more also has one with every list whole. */
export const KEPT_ITEMS = 50;

const LEVELS = [undefined, 'should', 'may'];
const worstAndStrictest = (a: JudgedRequirement, b: JudgedRequirement) =>
  Number(!a.failing) - Number(!b.failing) ||
  Number(a.status === 'pass') - Number(b.status === 'pass') ||
  LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level) ||
  bySeverity(a, b);

/** Those that are in use again included. */
export function formerIdsOf({ lockedIds }: SiteData, { id, was }: ShownRequirement): string[] {
  const locked = lockedIds?.get(id)?.was;
  return locked?.length ? [...new Set([...was, ...locked])] : was;
}

function itemsOf(report: Report): number {
  const { requirements, excluded = [], removed, changes, gate, diagnostics, decisions, targets = {} } = report;
  const lists = [requirements, excluded, removed, changes, gate.findings, diagnostics, decisions, Object.keys(targets)];
  return lists.reduce((sum, { length }) => sum + length, 0);
}

/** Each check under its file, and again where it is written, if that is another file. */
function* checksWithFiles({ requirements }: Report) {
  for (const requirement of requirements) {
    for (const check of requirement.checks.filter(({ source }) => source !== 'report')) {
      yield [check.file, { check, requirement }] as const;
      if (check.written) yield [check.written.file, { check: { ...check, ...check.written }, requirement }] as const;
    }
  }
}

/** From an ID to those of the requirements that link to it. */
function referrersOf(requirements: ShownRequirement[]): Map<string, string[]> {
  const referrers = new Map<string, string[]>();
  for (const { id, references } of requirements) {
    for (const to of references) if (!referrers.get(to)?.push(id)) referrers.set(to, [id]);
  }
  return referrers;
}

function* renamesOf(data: SiteData, requirements: ShownRequirement[]) {
  for (const one of requirements) for (const id of formerIdsOf(data, one)) yield [id, one] as const;
}

/** SiteData with the look-ups that pages need, each made once. */
export type Site = ReturnType<typeof siteOf>;

export function siteOf(data: SiteData, options: SiteOptions, assets: Assets) {
  const { report, documents } = data;
  const all: ShownRequirement[] = [...report.requirements, ...(report.excluded ?? [])];
  const worstFirst = report.requirements.toSorted(worstAndStrictest);
  const navigation = navigationOf(documents);
  const byDocument = groupBy(all, ({ document }) => document);
  const screenshots = new Map<string, string>();
  for (const { checks } of report.requirements) {
    for (const receipt of checks.flatMap(({ receipts }) => receipts)) {
      const jpeg = receipt.kind === 'page' && receipt.screenshot;
      if (jpeg) screenshots.set(jpeg, `_upheld/screenshots/${sha256(jpeg).slice(0, 16)}.jpg`);
    }
  }
  return {
    ...data,
    ...options,
    assets,
    navigation,
    readingOrder: navigation.flatMap(({ documents }) => documents),
    documentsByFile: new Map(documents.map((document) => [document.file, document])),
    /** The excluded ones too. */
    requirements: new Map(all.map((requirement) => [requirement.id, requirement])),
    worstFirst,
    removed: new Map(report.removed.map((removed) => [removed.id, removed])),
    /** By each of their former IDs. */
    renamed: groupPairs(renamesOf(data, all)),
    /** What each person owns or has to sign, worst first. */
    byOwner: holdingsOf(worstFirst),
    hasTree: all.some(({ refines }) => refines.length > 0),
    isLarge: documents.length + itemsOf(report) > KEPT_ITEMS,
    /** By a document's file. */
    tallies: new Map([...byDocument].map(([file, held]) => [file, tally(held)])),
    referrers: referrersOf(all),
    changes: groupBy(report.changes, ({ id }) => id),
    findings: groupBy(report.gate.findings, (finding) => requirementOf(finding) ?? ''),
    checksByFile: groupPairs(checksWithFiles(report)),
    /** From a screenshot's content to its address. */
    screenshots,
    repository: hostLinks(data.config, report.run.commit, data.repositoryPrefix),
    /** By a standard's name. */
    upstreams: new Map(Object.entries(report.standards ?? {}).map(([name, origin]) => [name, upstreamLinks(origin)])),
  };
}
