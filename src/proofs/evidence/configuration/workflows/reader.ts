import { cameFrom } from '../../places/origin.ts';
import type { Reading } from '../../reading.ts';
import { Unresolved } from '../../unresolved/unresolved.ts';
import { link } from '../item.ts';
import { type FilePlace, listAll, type ToolListing, yamlFiles } from '../listing.ts';
import { type Fields, isMapping } from '../misshapen.ts';
import { grantorOf, jobsOf, permissionsOf, stepsOf, triggersOf, usedBy } from './parts.ts';
import type { Workflow, WorkflowJob, Workflows, WorkflowStep } from './types.ts';

const USUAL_PATTERN = '.github/workflows/*.{yml,yaml}';
const LONGEST_COMMAND = 60;

/** Adding a step above it, or updating its action, must not rename a step. */
function nameOf(step: Fields): string {
  const [command] = typeof step.run === 'string' ? step.run.trim().split('\n') : [];
  const names = [step.id, step.name, usedBy(step).action, command?.slice(0, LONGEST_COMMAND).toWellFormed()];
  return String(names.find((name) => name && !(name instanceof Unresolved)) ?? 'step').trim();
}

const originOfUse = (written: Fields, field: string) =>
  field === 'action' || field === 'ref' ? ([written, 'uses'] as const) : undefined;

const originOfTrigger = (document: Fields, event = '') =>
  [document, 'on', Array.isArray(document.on) ? document.on.indexOf(event) : event] as const;

function stepOf(written: Fields, job: WorkflowJob): WorkflowStep {
  const key = written.id === undefined ? {} : { key: written.id };
  const step = { ...written, ...usedBy(written), ...key, id: `${job.id} ${nameOf(written)}`, file: job.file };
  link(step, 'job', job);
  return cameFrom(step as WorkflowStep, [written], (field) => originOfUse(written, field));
}

function jobOf(key: string, written: Fields, document: Fields, workflow: Workflow): WorkflowJob {
  const grantor = grantorOf(written, document);
  const permissions = grantor.permissions instanceof Unresolved ? grantor.permissions : permissionsOf(grantor);
  if (isMapping(permissions)) cameFrom(permissions, [grantor, 'permissions']);
  const id = `${workflow.id} ${key}`;
  const job = { ...written, ...usedBy(written), id, file: workflow.file, key, permissions } as WorkflowJob;
  link(job, 'workflow', workflow);
  job.steps = stepsOf(written).map((step) => stepOf(step, job));
  return cameFrom(job, [written], (field) =>
    field === 'permissions' && permissions !== 'default' ? [grantor, field] : originOfUse(written, field),
  );
}

/** GitHub takes every file in its folder for a workflow. Elsewhere, other tools have a key `jobs` too. */
const isWorkflow = (document: unknown, file: string): document is Fields =>
  isMapping(document) &&
  (/(^|\/)\.github\/workflows\/[^/]+\.ya?ml$/.test(file) || ('on' in document && 'jobs' in document));

function itemsOf(documents: unknown[], { file, label }: FilePlace): Workflows {
  const workflows: Workflow[] = [];
  const jobs: WorkflowJob[] = [];
  for (const document of documents.filter((one) => isWorkflow(one, file))) {
    const triggers = triggersOf(document);
    const workflow = {
      ...document,
      id: label,
      file: label,
      triggers: cameFrom(triggers, [document, 'on'], (index) => originOfTrigger(document, triggers[Number(index)])),
    };
    workflows.push(cameFrom(workflow, [document]));
    for (const [key, written] of jobsOf(document)) jobs.push(jobOf(key, written, document, workflow));
  }
  return { workflows, jobs, steps: jobs.flatMap((job) => job.steps) };
}

const LISTING: ToolListing<keyof Workflows> = {
  things: 'GitHub workflows',
  valid: 'a valid workflow',
  lists: ['workflows', 'jobs', 'steps'],
  dialect: { name: 'workflows', version: '1.2', isFixed: true },
  itemsOf,
};

export async function workflows(reading: Reading, patterns: string | string[] = USUAL_PATTERN) {
  return listAll(reading, LISTING, patterns, await yamlFiles(reading, patterns));
}
