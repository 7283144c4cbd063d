import { isRecord } from '../../plain-data.ts';
import { filled, grantorOf, jobsOf, type Permissions, permissionsOf, stepsOf, triggersOf, usedBy } from './parts.ts';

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

/** The events that start the workflow, sorted. */
export const workflowTriggers = (workflow: unknown): string[] => triggersOf(filled(workflow, 'the workflow'));

/** What the token of each job may do. A job's own permissions replace the workflow's; they are not merged. */
export function workflowPermissions(workflow: unknown): Record<string, Permissions> {
  const fields = filled(workflow, 'the workflow');
  return Object.fromEntries(jobsOf(fields).map(([key, job]) => [key, permissionsOf(grantorOf(job, fields))]));
}

/** Each artifact that the workflow's own steps upload, and how long it is kept. */
export function artifactRetention(workflow: unknown): ArtifactUpload[] {
  return jobsOf(filled(workflow, 'the workflow')).flatMap(([job, fields]) =>
    stepsOf(fields).flatMap((step) => {
      const defaults = UPLOADERS[String(usedBy(step).action).toLowerCase()];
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
