import type { WorkflowStep } from 'upheld';
import { contextsIn } from './expressions.ts';

const FREE_TEXT = /^github(\.(\*|head_ref|base_ref|ref|ref_name|workflow_ref|event(\..*)?))?$/;
/** Fields of an event that GitHub makes itself, or whose characters it restricts. */
const RESTRICTED_FIELD =
  /\.(id|number|sha|before|after|action|state|status|conclusion|merged|draft|prerelease|fork|login|full_name|author_association|forced|created|deleted|commits|additions|deletions|changed_files|run_attempt|\w+_(id|number|sha|at|count)|((html|clone|ssh|upload|comments|issue|diff|patch|statuses)_)?url)$|^github\.event\.(repository\.(name|default_branch|private|visibility)|schedule|workflow_run\.event)$/;
/** Whoever sends these chooses their fields, so a field's name says nothing. */
const PAYLOAD = /\.(client_)?payload\b|^github\.event\.commits$/;
const RESTRICTED_INPUTS = ['boolean', 'number', 'choice', 'environment'];

/** Names in expressions ignore case. */
const valueOf = (mapping: unknown, name: string): unknown =>
  Object.entries(mapping ?? {}).find(([key]) => key.toLowerCase() === name)?.[1];

export const variableOf = ({ env, job }: WorkflowStep, name: string): unknown =>
  valueOf({ ...job.workflow.env, ...job.env, ...env }, name.toLowerCase());

/** The contexts behind a value of a step, with those of `env` and `matrix` replaced by what they are set to. */
export function sourcesOf(value: unknown, step: WorkflowStep, followed: string[] = []): string[] {
  return contextsIn(value).flatMap((context) => {
    const [top, name = ''] = context.split('.');
    if (followed.includes(context)) return [];
    if (top === 'env') {
      const all = [step.env, step.job.env, step.job.workflow.env];
      const values = name ? all.map((env) => valueOf(env, name)) : all;
      const set = name ? values.find((one) => one !== undefined && !contextsIn(one).includes(context)) : values;
      return set === undefined ? context : sourcesOf(set, step, [...followed, context]);
    }
    if (top !== 'matrix') return context;
    const matrix = step.job.strategy?.matrix;
    const rows = [matrix, matrix?.include]
      .flat()
      .map((row) => (typeof row === 'string' || !name ? row : valueOf(row, name)));
    return sourcesOf(rows, step, [...followed, context]);
  });
}

/** Whether someone can put text of their choice into this context. */
export function isFreeText(context: string, { job }: WorkflowStep): boolean {
  const input = /^(?:github\.event\.)?inputs(?:\.(.*))?$/.exec(context);
  if (!input) return FREE_TEXT.test(context) && (PAYLOAD.test(context) || !RESTRICTED_FIELD.test(context));
  const { workflow_dispatch: byHand, workflow_call: byCall } = job.workflow.on;
  const declared = [byHand, byCall].flatMap((trigger) => valueOf(trigger?.inputs, input[1] ?? '') ?? []);
  return declared.length === 0 || declared.some((one) => !RESTRICTED_INPUTS.includes((one as { type: string }).type));
}
