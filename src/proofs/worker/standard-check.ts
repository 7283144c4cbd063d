import path from 'node:path';
import { fullId, parameterIn } from '../../model/standard.ts';
import type { CheckHome, DeclaredCheck, RunVariant, WorkerSetup } from '../../model/worker-protocol.ts';

/** The project path of a schema or a control that a check names. */
export const inHome = (home: CheckHome | undefined, file: string): string =>
  !home || path.isAbsolute(file) ? file : path.posix.join(home.folder, file.replaceAll('\\', '/'));

/** A standard's check, as the project that uses it would have written it. */
export function adopted(declared: DeclaredCheck, home: CheckHome): DeclaredCheck {
  const rejects = declared.options.rejects?.map((swaps) =>
    Object.fromEntries(Object.entries(swaps).map(([good, bad]) => [good, inHome(home, bad)])),
  );
  return {
    ...declared,
    requirements: declared.requirements.map((id) => fullId(home.name, home.others, id)),
    options: { ...declared.options, ...(rejects && { rejects }) },
    standard: home.name,
  };
}

/** The parameters and swaps of one run. A control whose key is `{{NAME}}` points that parameter at its file. */
export function inputsOf(setup: WorkerSetup, home: CheckHome | undefined, variant: RunVariant) {
  const given = (variant.defaults ? home?.defaults : home?.params) ?? setup.params ?? {};
  const params = Object.keys(given).length > 0 ? structuredClone(given) : {};
  const swaps: RunVariant['swaps'] = {};
  for (const [key, file] of Object.entries(variant.swaps ?? {})) {
    const name = parameterIn(key);
    if (name === undefined || file === null || !Object.hasOwn(params, name)) {
      swaps[key] = file;
      continue;
    }
    params[name] = Array.isArray(params[name]) ? [file] : file;
    swaps[file] = file;
  }
  return { params, swaps };
}
