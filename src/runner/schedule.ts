import { type Need, NEEDS } from '../model/check.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import { type FoundCheck, type Lane, onLanes } from './lane.ts';
import type { LoadReply, WorkerSettings } from './worker-process.ts';

export interface Schedule {
  sandbox: Sandbox;
  settings: WorkerSettings;
  files: string[];
  /** Hears of every file, and answers which of its checks are wanted. */
  onLoaded(file: string, reply: LoadReply, checks: FoundCheck[]): FoundCheck[];
  /** Called in place of `visit` for a check with a need that the sandbox lacks. */
  onDenied(check: FoundCheck, resource: string): void;
  /** Gets checks of one file. */
  visit(checks: FoundCheck[], lane: Lane): Promise<void>;
}

const needsOf = ({ options }: FoundCheck): Need[] => NEEDS.filter((need) => options.needs?.includes(need));

/** Why each need that these checks declare cannot be granted, by the backend's word or by trying it. */
async function findDenials(sandbox: Sandbox, checks: FoundCheck[]): Promise<Map<Need, string | undefined>> {
  const denials = new Map(checks.flatMap(needsOf).map((need) => [need, sandbox.lacks(need)]));
  const offered = NEEDS.filter((need) => denials.has(need) && denials.get(need) === undefined);
  if (offered.length === 0) return denials;
  sandbox.info.preflight = await sandbox.preflight(offered);
  for (const { need, granted, detail } of sandbox.info.preflight) if (need && !granted) denials.set(need, detail);
  return denials;
}

/** Discovers checks with no need granted, then visits each in a pool that has just the needs it declares. */
export async function schedule({ sandbox, settings, files, onLoaded, onDenied, visit }: Schedule): Promise<void> {
  const needy: FoundCheck[] = [];
  await onLanes({ sandbox, settings, needs: [] }, files, async (lane, file) => {
    const reply = await lane.load(file);
    const found = reply.type === 'loaded' ? reply.checks.map((check) => ({ ...check, file })) : [];
    const wanted = onLoaded(file, reply, found);
    for (const check of wanted) if (needsOf(check).length > 0) needy.push(check);
    await visit(
      wanted.filter((check) => needsOf(check).length === 0),
      lane,
    );
  });

  const denials = await findDenials(sandbox, needy);
  const pools = new Map<string, { needs: Need[]; checks: FoundCheck[] }>();
  for (const check of needy) {
    const needs = needsOf(check);
    const lacking = needs.find((need) => denials.get(need) !== undefined);
    if (lacking) {
      onDenied(check, `${lacking}: ${denials.get(lacking)}`);
      continue;
    }
    const pool = pools.get(needs.join()) ?? { needs, checks: [] };
    pools.set(needs.join(), pool);
    pool.checks.push(check);
  }
  for (const { needs, checks } of pools.values()) {
    await onLanes({ sandbox, settings, needs }, checks, (lane, check) => visit([check], lane));
  }
}
