import { check, type CheckContext, type CheckOptions, type Workflows, type WorkflowStep } from 'upheld';
import { expressionsIn } from './expressions.ts';
import { handsOnPullRequest, isOfPullRequest, isPrivilegedForForks, takesPullRequest } from './forks.ts';
import { isFreeText, sourcesOf } from './contexts.ts';

const COMMIT_OR_DIGEST = /@([0-9a-f]{40}|sha256:[0-9a-f]{64})\s*$/i;

/** A workflow may well have no step of some kind. That there is a workflow at all, the reader sees to. */
const MAY_BE_NONE = { allowEmpty: true };

const rejecting = (control: string): CheckOptions => ({ rejects: [{ '{{files}}': `checks/controls/${control}.yml` }] });

async function read({ evidence, params, note }: CheckContext): Promise<Workflows> {
  const found = await evidence.workflows(params.files, { malformed: 'missing' });
  note(`Workflows (${found.workflows.length})`, found.workflows.map(({ file }) => file).join(', '));
  return found;
}

const uses = (step: WorkflowStep, action: string) => step.action?.toLowerCase() === action;

check('permissions', 'each job lists its permissions', rejecting('careless'), async (t) => {
  await t.each('job', (await read(t)).jobs, (job) => {
    const isOnlyCalled = job.workflow.triggers.every((trigger) => trigger === 'workflow_call');
    const refused = ['write-all', 'read-all', ...(isOnlyCalled ? [] : ['default'])];
    t.expect(job.permissions, 'permissions').not.toBeOneOf(refused);
  });
});

check('permissions', 'only a job is given write access', rejecting('writes-everywhere'), async (t) => {
  await t.each('workflow', (await read(t)).workflows, ({ permissions, jobs }) => {
    const shared = Object.keys(jobs).length > 1 && typeof permissions === 'object' ? permissions : {};
    const scopes = Object.keys(shared);
    if (scopes.length === 0) t.expect(scopes, 'permissions of all jobs').toEqual([]);
    for (const scope of scopes) t.expect.soft(shared[scope], `${scope} for all jobs`).not.toBe('write');
  });
});

check('pinned-actions', 'each action is pinned to a commit', rejecting('careless'), async (t) => {
  const { jobs, steps } = await read(t);
  const foreign = [...jobs, ...steps].filter((user) => user.uses !== undefined && !/^[.$]\//.test(user.uses));
  await t.each('action', foreign, MAY_BE_NONE, (user) => {
    t.expect(user.uses, 'uses').toMatch(COMMIT_OR_DIGEST);
  });
});

check('script-injection', 'no script holds an untrusted expression', rejecting('careless'), async (t) => {
  const scripts = (await read(t)).steps.filter((step) => step.run !== undefined || uses(step, 'actions/github-script'));
  await t.each('script', scripts, MAY_BE_NONE, (step) => {
    const [holder, key] = step.run === undefined ? [step.with ?? {}, 'script'] : [step, 'run'];
    const untrusted = expressionsIn(holder[key]).flatMap((expression) => {
      const context = sourcesOf(expression, step).find((one) => isFreeText(one, step));
      return context ? { expression, context } : [];
    });
    if (untrusted.length === 0) t.expect(untrusted, 'untrusted expressions').toEqual([]);
    for (const { expression, context } of untrusted) t.expect.soft(holder[key], context).not.toContain(expression);
  });
});

check('fork-checkout', 'no privileged run checks out a pull request', rejecting('careless'), async (t) => {
  const { jobs, steps } = await read(t);
  for (const job of jobs.filter((one) => isPrivilegedForForks(one) && handsOnPullRequest(one))) {
    t.missing(`whether ${job.uses} checks out the pull request that ${job.id} gives it`);
  }
  const mayCheckOut = steps.filter((step) => step.run !== undefined || uses(step, 'actions/checkout'));
  await t.each('step', mayCheckOut, MAY_BE_NONE, (step) => {
    // A step stays a subject when a safer trigger mends it, or the gate would take it to be passed over.
    const isPrivileged = isPrivilegedForForks(step.job, step);
    if (!isPrivileged || step.run !== undefined) {
      t.expect(isPrivileged && takesPullRequest(String(step.run), step), 'checks out the pull request').toBe(false);
      return;
    }
    for (const input of ['ref', 'repository']) {
      const sources = sourcesOf(step.with?.[input], step);
      const isFork = sources.some(isOfPullRequest) || /\bpull\//.test(step.with?.[input]);
      const unknown = sources.find((one) => /^(steps|needs|env)\./.test(one));
      if (unknown && !isFork) t.missing(`the value of ${unknown}, which is only known when it runs`);
      else t.expect.soft(isFork, `${input} is that of the pull request`).toBe(false);
    }
  });
});

check('persisted-credentials', 'no checkout keeps its token', rejecting('careless'), async (t) => {
  const checkouts = (await read(t)).steps.filter((step) => uses(step, 'actions/checkout'));
  await t.each('checkout', checkouts, MAY_BE_NONE, (step) => {
    t.expect(String(step.with?.['persist-credentials'] ?? true).toLowerCase(), 'persist-credentials').toBe('false');
  });
});
