import { type Config, defaultsOf } from '../../model/config.ts';
import type { WorkerSetup } from '../../model/worker-protocol.ts';

/** What a worker needs to give each check its `params`, and to find the files of a standard. */
export const parameterSettings = (config: Config): Pick<WorkerSetup, 'params' | 'standards'> => ({
  params: defaultsOf(config.params),
  standards: Object.entries(config.standards).flatMap(([name, { folder, params = {}, brought }]) =>
    brought ? { name, folder, others: brought.standards, params, defaults: brought.defaults } : [],
  ),
});
