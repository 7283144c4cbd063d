import type { CheckFile } from '../../model/check.ts';
import { withPresentHashes } from '../../model/older-reports.ts';
import type { ExcludedRequirement, JudgedRequirement } from '../../model/report.ts';
import { sameParams } from '../../model/shown-params.ts';
import { exclusionOn } from '../../model/targets.ts';
import { sha256 } from '../../platform/project-files.ts';
import { readCheckSource } from '../runner/check-files.ts';
import { checkFilesOf } from '../runner/find-checks.ts';
import type { Project } from '../project.ts';
import { refuseReport, type Saved } from './saved-report.ts';
import { sourcesOf } from '../gather/sources.ts';

const sameJson = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

function firstDifference(saved: [string, unknown][], current: [string, unknown][], isSame = sameJson) {
  const [before, now] = [new Map(saved), new Map(current)];
  return [...before.keys(), ...now.keys()].find((key) => !isSame(before.get(key), now.get(key)));
}

export function assertSameSpecs({ file, report: saved }: Saved, { requirements, config, applies }: Project): void {
  const readings = requirements.map(({ id, hash, flat }) => ({ id, hash, formerHash: flat?.hash }));
  const report = withPresentHashes(saved, readings);
  const id = firstDifference(
    [...report.requirements, ...(report.excluded ?? [])].map(({ id, hash, gap, refines }) => [
      id,
      [hash, gap, refines],
    ]),
    requirements.map((one) => [one.id, [one.hash, one.gap, one.refines]]),
  );
  if (id) throw refuseReport(file, `was made from other specs: ${id} differs.`);
  const paramsOf = (targets: Record<string, { params?: unknown }> = {}) =>
    Object.entries(targets)
      .filter(([name]) => (report.run.target ?? name) === name)
      .map(([name, { params }]): [string, unknown] => [name, params ?? null]);
  const target = firstDifference(paramsOf(report.targets), paramsOf(config.targets), sameParams);
  if (target) throw refuseReport(file, `was made for other targets: ${target} differs.`);
  const [standard] =
    Object.entries(config.standards).find(
      ([name, { params = {} }]) => !sameParams(report.standards?.[name]?.params ?? {}, params),
    ) ?? [];
  if (standard) throw refuseReport(file, `was made under another config: the \`params\` of ${standard} differ.`);

  const sources = sourcesOf(config);
  if (report.run.sources?.some((source) => !sources.includes(source))) {
    throw refuseReport(
      file,
      "was made under another config: `tests` or `params`, or a target's `checks` or `report`, differs.",
    );
  }
  // The checks of what was excluded did not run.
  const appliesNow = (one: JudgedRequirement | ExcludedRequirement, name: string) => {
    const exclusion = exclusionOn(one, name);
    return !!exclusion && !exclusion.reported && applies(one.id, name);
  };
  const names = Object.keys(report.targets ?? {});
  const unrun =
    names.length > 0
      ? [...(report.excluded ?? []), ...report.requirements].find((one) => names.some((name) => appliesNow(one, name)))
      : report.excluded?.find((one) => applies(one.id));
  if (unrun) throw refuseReport(file, `was made under another config: ${unrun.id} applies now.`);
}

export function assertSameChecks(file: string, checkFiles: CheckFile[], { root, config }: Project): void {
  const present = new Map(
    [...checkFilesOf(root, config).keys()].map((found) => [found, sha256(readCheckSource(root, found))]),
  );
  const ran = new Set(checkFiles.map((saved) => saved.file));
  const changed =
    checkFiles.find((saved) => present.get(saved.file) !== saved.sha256)?.file ??
    [...present.keys()].find((found) => !ran.has(found));
  if (changed) throw refuseReport(file, `was made from other checks: ${changed} differs.`);
}
