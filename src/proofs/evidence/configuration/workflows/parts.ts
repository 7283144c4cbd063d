import { isRecord } from '../../plain-data.ts';
import { Unresolved } from '../../unresolved/unresolved.ts';
import { type Fields, isMapping, listAt, Misshapen } from '../misshapen.ts';

/** `default` means that the workflow leaves it to the repository's settings, which may grant write. */
export type Permissions = 'default' | 'read-all' | 'write-all' | Record<string, 'read' | 'write'>;

export function filled(value: unknown, what: string, holder?: Fields, key?: string): Fields {
  if (isMapping(value) && Object.keys(value).length > 0) return value;
  throw new Misshapen(`Expected a parsed GitHub workflow, but ${what} is absent, empty or not a mapping.`, holder, key);
}

export function jobsOf(workflow: Fields): [key: string, job: Fields][] {
  const jobs = filled(workflow.jobs, '"jobs"', workflow, 'jobs');
  return Object.keys(jobs).map((key) => [key, filled(jobs[key], `the job "${key}"`, jobs, key)]);
}

export function triggersOf(workflow: Fields): string[] {
  const { on } = workflow;
  if (typeof on === 'string') return [on];
  return (Array.isArray(on) && on.length > 0 ? on.map(String) : Object.keys(filled(on, '"on"', workflow, 'on'))).sort();
}

/** A job's own permissions replace the workflow's; they are not merged. */
export const grantorOf = (job: Fields, workflow: Fields): Fields => ('permissions' in job ? job : workflow);

export function permissionsOf(grantor: Fields): Permissions {
  const stated = grantor.permissions;
  if (stated === undefined) return 'default';
  if (stated === 'read-all' || stated === 'write-all') return stated;
  if (!isRecord(stated) || !Object.values(stated).every((level) => /^(read|write|none)$/.test(String(level)))) {
    throw new Misshapen(
      `${JSON.stringify(stated)} is not a value that "permissions" can have.`,
      grantor,
      'permissions',
    );
  }
  return Object.fromEntries(Object.entries(stated).filter(([, level]) => level !== 'none')) as Permissions;
}

/** The steps under a key, those of `parallel` groups too. */
export function stepsOf(holder: Fields, key = 'steps'): Fields[] {
  const steps = listAt(holder, key);
  if (steps instanceof Unresolved) throw new Misshapen(`"${key}" must be a list.`, holder, key);
  return steps.flatMap((step, index) => {
    if (!isMapping(step)) throw new Misshapen('A step must be a mapping.', steps, index);
    return [step, ...stepsOf(step, 'parallel')];
  });
}

/** Parts `uses` into what is used and its version. An action of the repository itself has none. */
export function usedBy({ uses }: Fields): { action?: string; ref?: string } {
  if (typeof uses !== 'string') return {};
  const parts = uses.startsWith('docker://') ? /^(.*?)(?::([^:/@]+))?(?:@(.*))?$/s : /^(\.\/.*|[^@]*)(?:@(.*))?$/s;
  const [, action = uses, tag, digest] = parts.exec(uses.trim()) ?? [];
  const ref = digest ?? tag;
  return ref === undefined ? { action } : { action, ref };
}
