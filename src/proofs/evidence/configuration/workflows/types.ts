import type { Untyped } from '../../readers.ts';
import type { Item } from '../item.ts';
import type { Permissions } from './parts.ts';

/** Its `id` is its path. */
export interface Workflow extends Item {
  name?: string;
  /** The events that start it, sorted. */
  triggers: string[];
}

interface Using {
  uses?: string;
  /** `uses` without its version, such as `actions/checkout`. */
  action?: string;
  /** The version in `uses`: a tag, a branch, a commit or an image's digest. */
  ref?: string;
  with?: Record<string, Untyped>;
  env?: Record<string, Untyped>;
}

/** Its `id` is like `.github/workflows/ci.yml test`. */
export interface WorkflowJob extends Item, Using {
  /** Its key under `jobs`. */
  key: string;
  name?: string;
  /** What its token may do: its own permissions, or else those of its workflow. */
  permissions: Permissions;
  steps: WorkflowStep[];
  workflow: Workflow;
}

/** Its `id` is like `.github/workflows/ci.yml test actions/checkout`. */
export interface WorkflowStep extends Item, Using {
  /** The `id` that the file gives it. */
  key?: string;
  name?: string;
  run?: string;
  job: WorkflowJob;
}

export interface Workflows {
  workflows: Workflow[];
  jobs: WorkflowJob[];
  steps: WorkflowStep[];
}
