import { sha256 } from '../files/project-files.ts';
import type { CheckResult } from '../model/check.ts';
import type { Document } from '../model/document.ts';
import { bySeverity, type Change, type JudgedRequirement } from '../model/report.ts';
import type { SiteData } from '../model/site-data.ts';
import { repositoryLinks } from './addresses.ts';
import { tally, type Tally } from './appearance.ts';
import { navigationOf, type NavigationFolder } from './navigation.ts';

/** What a page's head links to, relative to the site's root. */
export interface Assets {
  styles: string[];
  icon: string;
  logo?: string;
  /** Changes with the built-in script and styles, so that no browser mixes two versions. */
  version: string;
}

export interface SiteOptions {
  search: boolean;
  /** Set when the site is served live: tells one state of the project from the next. */
  revision?: string;
}

/** SiteData with the look-ups that pages need, each made once. */
export interface Site extends SiteData, SiteOptions {
  assets: Assets;
  navigation: NavigationFolder[];
  readingOrder: Document[];
  requirements: Map<string, JudgedRequirement>;
  worstFirst: JudgedRequirement[];
  removed: Set<string>;
  /** By a document's file. */
  tallies: Map<string, Tally>;
  referrers: Map<string, string[]>;
  changes: Map<string, Change[]>;
  checksByFile: Map<string, { check: CheckResult; requirement: JudgedRequirement }[]>;
  /** From a screenshot's content to its address. */
  screenshots: Map<string, string>;
  repository: ReturnType<typeof repositoryLinks>;
}

function grouped<Value>(pairs: (readonly [string, Value])[]): Map<string, Value[]> {
  const groups = new Map<string, Value[]>();
  for (const [key, value] of pairs) {
    const group = groups.get(key);
    if (group) group.push(value);
    else groups.set(key, [value]);
  }
  return groups;
}

export function siteOf(data: SiteData, options: SiteOptions, assets: Assets): Site {
  const { requirements, changes } = data.report;
  const navigation = navigationOf(data.documents);
  const byDocument = grouped(requirements.map((requirement) => [requirement.document, requirement]));
  const checks = requirements.flatMap((requirement) => requirement.checks.map((check) => ({ check, requirement })));
  const screenshots = checks.flatMap(({ check }) =>
    check.receipts.flatMap((receipt) => (receipt.kind === 'page' && receipt.screenshot) || []),
  );
  return {
    ...data,
    ...options,
    assets,
    navigation,
    readingOrder: navigation.flatMap(({ documents }) => documents),
    requirements: new Map(requirements.map((requirement) => [requirement.id, requirement])),
    worstFirst: requirements.toSorted(bySeverity),
    removed: new Set(data.report.removed.map(({ id }) => id)),
    tallies: new Map([...byDocument].map(([file, held]) => [file, tally(held)])),
    referrers: grouped(requirements.flatMap(({ id, references }) => references.map((to) => [to, id] as const))),
    changes: grouped(changes.map((change) => [change.id, change])),
    checksByFile: grouped(checks.map((found) => [found.check.file, found])),
    screenshots: new Map(screenshots.map((jpeg) => [jpeg, `_upheld/screenshots/${sha256(jpeg).slice(0, 16)}.jpg`])),
    repository: repositoryLinks(data),
  };
}
