import type { WorkflowStep } from 'upheld';
import { sourcesOf, variableOf } from './contexts.ts';

const PRIVILEGED_TRIGGERS = ['pull_request_target', 'workflow_run'];
const OF_PULL_REQUEST =
  /^github\.(head_ref|event\.(number|pull_request\.(head\b|number|merge_commit_sha)|workflow_run\.(head_|pull_requests)))/;
const GIT_TAKING_CODE =
  /\b(git\s[^\n;&|]*\b(checkout|switch|merge|pull|clone|reset|worktree)|gh\s+pr\s+checkout)\s[^\n;&|]*/g;

const HEAD = 'github.event.pull_request.head.repo';
const RUN = 'github.event.workflow_run';
/** Conditions that no fork meets, without their spaces. */
const NO_FORK = [
  ...[`${HEAD}.full_name`, `${RUN}.head_repository.full_name`].flatMap((name) => [
    `${name}==github.repository`,
    `github.repository==${name}`,
  ]),
  ...[`!${HEAD}.fork`, `${HEAD}.fork==false`, `${RUN}.event=='push'`],
];

function keepsForksOut(condition: unknown): boolean {
  const text = String(condition ?? '').replace(/\s|^\$\{\{|\}\}\s*$/g, '');
  // What stands in parentheses or beside an `||` need not hold.
  const outermost = text.replace(/\((?:[^()]|\([^()]*\))*\)/g, '');
  return !outermost.includes('||') && outermost.split('&&').some((term) => NO_FORK.includes(term));
}

/** Whether a fork can start the step, in a run that has the repository's secrets. */
export const isPrivilegedForForks = (step: WorkflowStep): boolean =>
  step.job.workflow.triggers.some((trigger) => PRIVILEGED_TRIGGERS.includes(trigger)) &&
  ![step.if, step.job.if].some(keepsForksOut);

export const isOfPullRequest = (context: string): boolean => OF_PULL_REQUEST.test(context);

/** Whether a script has git take the pull request's code, as `git checkout FETCH_HEAD` does after fetching it. */
export function takesPullRequest(script: string, step: WorkflowStep): boolean {
  const expanded = script.replace(/\$\{?(\w+)\}?/g, (written, name: string) =>
    String(variableOf(step, name) ?? written),
  );
  const namesIt = (text: string) =>
    /\bpull\/|GITHUB_HEAD_REF|^gh\s/.test(text) || sourcesOf(text, step).some(isOfPullRequest);
  const isFetched = (expanded.match(/\bgit\s[^\n;&|]*\bfetch\s.*/g) ?? []).some(namesIt);
  return (expanded.match(GIT_TAKING_CODE) ?? []).some((command) => isFetched || namesIt(command));
}
