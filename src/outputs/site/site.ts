import type { CheckResult } from '../../model/check.ts';
import type { Document } from '../../model/document.ts';
import {
  bySeverity,
  type Change,
  type Finding,
  type JudgedRequirement,
  type RemovedRequirement,
  type Report,
} from '../../model/report.ts';
import type { SiteData } from '../../model/site-data.ts';
import { sha256 } from '../../platform/project-files.ts';
import { requirementOf } from '../wording/wording.ts';
import { groupBy } from '../../model/group-by.ts';
import { tally, type ShownRequirement, type Tally } from './appearance.ts';
import { hostLinks, upstreamLinks, type HostLinks } from './hosts.ts';
import { type Holding, holdingsOf } from './owners.ts';
import { navigationOf, type NavigationFolder } from './navigation.ts';

/** What a page's head links to, relative to the site's root. */
export interface Assets {
  styles: string[];
  icon: string;
  logo?: string;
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

/** SiteData with the look-ups that pages need, each made once. */
export interface Site extends SiteData, SiteOptions {
  assets: Assets;
  navigation: NavigationFolder[];
  readingOrder: Document[];
  documentsByFile: Map<string, Document>;
  /** The excluded ones too. */
  requirements: Map<string, ShownRequirement>;
  worstFirst: JudgedRequirement[];
  removed: Map<string, RemovedRequirement>;
  /** By each of their former IDs. */
  renamed: Map<string, ShownRequirement[]>;
  /** What each person owns or has to sign, worst first. */
  byOwner: Map<string, Holding[]>;
  hasTree: boolean;
  isLarge: boolean;
  /** By a document's file. */
  tallies: Map<string, Tally>;
  referrers: Map<string, string[]>;
  changes: Map<string, Change[]>;
  findings: Map<string, Finding[]>;
  checksByFile: Map<string, { check: CheckResult; requirement: JudgedRequirement }[]>;
  /** From a screenshot's content to its address. */
  screenshots: Map<string, string>;
  repository: HostLinks | undefined;
  /** By a standard's name. */
  upstreams: Map<string, HostLinks | undefined>;
}

/** `file` puts an item under any number of keys. */
function indexOf<Item, Value>(items: Item[], file: (item: Item, add: (key: string, value: Value) => void) => void) {
  const groups = new Map<string, Value[]>();
  const add = (key: string, value: Value) => void (groups.get(key)?.push(value) ?? groups.set(key, [value]));
  for (const item of items) file(item, add);
  return groups;
}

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

const itemsOf = ({
  requirements,
  excluded = [],
  removed,
  changes,
  gate,
  diagnostics,
  decisions,
  targets = {},
}: Report) =>
  [requirements, excluded, removed, changes, gate.findings, diagnostics, decisions, Object.keys(targets)].reduce(
    (sum, { length }) => sum + length,
    0,
  );

export function siteOf(data: SiteData, options: SiteOptions, assets: Assets): Site {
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
    requirements: new Map(all.map((requirement) => [requirement.id, requirement])),
    worstFirst,
    removed: new Map(report.removed.map((removed) => [removed.id, removed])),
    renamed: indexOf(all, (one, add) => formerIdsOf(data, one).forEach((id) => add(id, one))),
    byOwner: holdingsOf(worstFirst),
    hasTree: all.some(({ refines }) => refines.length > 0),
    isLarge: documents.length + itemsOf(report) > KEPT_ITEMS,
    tallies: new Map([...byDocument].map(([file, held]) => [file, tally(held)])),
    referrers: indexOf(all, ({ id, references }, add) => references.forEach((to) => add(to, id))),
    changes: groupBy(report.changes, ({ id }) => id),
    findings: groupBy(report.gate.findings, (finding) => requirementOf(finding) ?? ''),
    checksByFile: indexOf(report.requirements, (requirement, add) =>
      requirement.checks.forEach((check) => {
        if (check.source === 'report') return;
        add(check.file, { check, requirement });
        if (check.written) add(check.written.file, { check: { ...check, ...check.written }, requirement });
      }),
    ),
    screenshots,
    repository: hostLinks(data.config, report.run.commit, data.repositoryPrefix),
    upstreams: new Map(Object.entries(report.standards ?? {}).map(([name, origin]) => [name, upstreamLinks(origin)])),
  };
}
