import { isRecord } from '../formats/plain-data.ts';

/** `default` means that the workflow leaves it to the repository's settings, which may grant write. */
export type Permissions = 'default' | 'read-all' | 'write-all' | Record<string, 'read' | 'write'>;

export interface ArtifactUpload {
  job: string;
  name: string;
  /** `default` is the repository's setting; `unknown` is an expression, which only a run can settle. */
  days: number | 'default' | 'unknown';
}

/** The artifact name and the days that each uploading action uses unless told otherwise. */
const UPLOADERS: Record<string, { name: string; days: number }> = {
  'actions/upload-artifact': { name: 'artifact', days: 0 },
  'actions/upload-artifact/merge': { name: 'merged-artifacts', days: 0 },
  'actions/upload-pages-artifact': { name: 'github-pages', days: 1 },
};

function mapping(value: unknown, what: string): Record<string, unknown> {
  if (isRecord(value) && Object.keys(value).length > 0) return value;
  throw new TypeError(`Expected a parsed GitHub workflow, but ${what} is absent, empty or not a mapping.`);
}

const jobsOf = (workflow: unknown) =>
  Object.entries(mapping(mapping(workflow, 'the workflow').jobs, '"jobs"')).map(
    ([id, job]) => [id, mapping(job, `the job "${id}"`)] as const,
  );

/** The events that start the workflow, sorted. */
export function workflowTriggers(workflow: unknown): string[] {
  const { on } = mapping(workflow, 'the workflow');
  if (typeof on === 'string') return [on];
  return (Array.isArray(on) && on.length > 0 ? on.map(String) : Object.keys(mapping(on, '"on"'))).sort();
}

function permissionsOf(stated: unknown): Permissions {
  if (stated === undefined) return 'default';
  if (stated === 'read-all' || stated === 'write-all') return stated;
  if (!isRecord(stated) || !Object.values(stated).every((level) => /^(read|write|none)$/.test(String(level)))) {
    throw new TypeError(`${JSON.stringify(stated)} is not a value that "permissions" can have.`);
  }
  return Object.fromEntries(Object.entries(stated).filter(([, level]) => level !== 'none')) as Permissions;
}

/** What the token of each job may do. A job's own permissions replace the workflow's; they are not merged. */
export function workflowPermissions(workflow: unknown): Record<string, Permissions> {
  const { permissions } = mapping(workflow, 'the workflow');
  return Object.fromEntries(
    jobsOf(workflow).map(([id, job]) => [id, permissionsOf('permissions' in job ? job.permissions : permissions)]),
  );
}

const stepsIn = (steps: unknown): Record<string, unknown>[] =>
  (Array.isArray(steps) ? steps : []).filter(isRecord).flatMap((step) => [step, ...stepsIn(step.parallel)]);

/** Each artifact that the workflow's own steps upload, and how long it is kept. */
export function artifactRetention(workflow: unknown): ArtifactUpload[] {
  return jobsOf(workflow).flatMap(([job, { steps }]) =>
    stepsIn(steps).flatMap((step) => {
      const defaults = UPLOADERS[String(step.uses).toLowerCase().replace(/@.*/, '')];
      if (!defaults) return [];
      const inputs = isRecord(step.with) ? step.with : {};
      const days = Number(inputs['retention-days'] ?? defaults.days);
      return {
        job,
        name: String(inputs.name ?? defaults.name),
        days: days > 0 ? days : days === 0 ? 'default' : 'unknown',
      };
    }),
  );
}
