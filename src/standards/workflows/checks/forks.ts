import type { WorkflowJob, WorkflowStep } from 'upheld';
import { sourcesOf, variableOf } from './contexts.ts';
import { contextsIn, expressionsIn } from './expressions.ts';

const PRIVILEGED_TRIGGERS = ['pull_request_target', 'workflow_run'];
const OF_PULL_REQUEST =
  /^github\.(head_ref|event\.(number|pull_request\.(head\b|number|merge_commit_sha)|workflow_run\.(head_|pull_requests)))/;
const GIT_TAKING_CODE =
  /\b(git\s[^\n;&|]*\b(checkout|switch|merge|pull|clone|reset|worktree|rebase|cherry-pick|restore)|(gh|hub)\s+pr\s+checkout)\s[^\n;&|]*/g;
const SHELL_VARIABLE = /\$\{?(\w+)\}?/g;
const NAMES_PULL_REQUEST = /\bpull\/|GITHUB_HEAD_REF|^(gh|hub)\s/;

const HEAD = 'github.event.pull_request.head.repo';
const RUN = 'github.event.workflow_run';
/** Conditions that no fork meets in a privileged run, without their spaces. */
const NO_FORK = [
  ...[`${HEAD}.full_name`, `${RUN}.head_repository.full_name`].flatMap((name) => [
    `${name}==github.repository`,
    `github.repository==${name}`,
  ]),
  ...[`${RUN}.event=='push'`, "github.event_name=='push'", "github.event_name=='pull_request'"],
];
/** The event of a `workflow_run` has no `pull_request`, so there every fork meets these. */
const NO_FORK_IN_PULL_REQUEST = [`!${HEAD}.fork`, `${HEAD}.fork==false`];

function keepsForksOut(condition: unknown, triggers: string[]): boolean {
  const text = String(condition ?? '')
    .replace(/^\$\{\{(.*)\}\}$/s, '$1')
    .replace(/\s/g, '');
  // Anything around the braces, even a line end, makes the condition a text, which is always true.
  if (text.includes('${{')) return false;
  const unwrapped = text.replace(/(?<=^|&&)\(([^()|]*)\)(?=$|&&)/g, '$1');
  // What stands in other parentheses or beside an `||` need not hold.
  const outermost = unwrapped.replace(/\((?:[^()]|\([^()]*\))*\)/g, '');
  const guards = triggers.includes('workflow_run') ? NO_FORK : [...NO_FORK, ...NO_FORK_IN_PULL_REQUEST];
  return !outermost.includes('||') && outermost.split('&&').some((term) => guards.includes(term));
}

/** Whether a fork can start the job, or this step of it, in a run that has the repository's secrets. */
export function isPrivilegedForForks(job: WorkflowJob, step?: WorkflowStep): boolean {
  const { triggers } = job.workflow;
  const isGuarded = [job.if, step?.if].some((condition) => keepsForksOut(condition, triggers));
  return triggers.some((trigger) => PRIVILEGED_TRIGGERS.includes(trigger)) && !isGuarded;
}

export const isOfPullRequest = (context: string): boolean => OF_PULL_REQUEST.test(context);

/** Whether a job tells the workflow that it calls where the pull request's code is. A number alone is mostly for a comment. */
export const handsOnPullRequest = (job: WorkflowJob): boolean =>
  contextsIn(job.with).some((context) => isOfPullRequest(context) && !context.endsWith('.number')) ||
  Object.values(job.with ?? {}).some((value) => String(value).includes('refs/pull/'));

/** The script, with `pull/` in place of each expression and variable that stands for the pull request. */
function withPullRequestNamed(script: string, step: WorkflowStep): string {
  let text = script
    .replace(/\\\r?\n/g, ' ')
    .replace(SHELL_VARIABLE, (written, name: string) => String(variableOf(step, name) ?? written));
  for (const expression of expressionsIn(text)) {
    const isOfIt = expression.includes('pull/') || sourcesOf(expression, step).some(isOfPullRequest);
    text = text.replaceAll(expression, isOfIt ? ' pull/' : 'other');
  }
  const assigned = [...text.matchAll(/\b(\w+)=([^\n;&]*)/g)]
    .filter(([, , value = '']) => NAMES_PULL_REQUEST.test(value))
    .map(([, name]) => name);
  return text.replace(SHELL_VARIABLE, (written, name: string) => (assigned.includes(name) ? ' pull/' : written));
}

/** Whether a script has git take the pull request's code, as `git checkout FETCH_HEAD` does after fetching it. */
export function takesPullRequest(script: string, step: WorkflowStep): boolean {
  const text = withPullRequestNamed(script, step);
  const namesIt = (command: string) => NAMES_PULL_REQUEST.test(command);
  const isFetched = (text.match(/\bgit\s[^\n;&|]*\bfetch\s.*/g) ?? []).some(namesIt);
  return (text.match(GIT_TAKING_CODE) ?? []).some((command) => isFetched || namesIt(command));
}
