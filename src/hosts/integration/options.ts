import { BACKENDS } from '../../model/config.ts';
import { problem, Refusal } from '../../model/diagnostic.ts';
import { staysInside } from '../../outputs/site/files/file-set.ts';
import { didYouMean } from '../../model/nearest.ts';

/** All but `prefix` do what the flag of `upheld build` with that name does. Nothing here can leave the sandbox. */
export interface UpheldOptions {
  /** Where the site goes within Astro's, such as `requirements`. By default, at the top. */
  prefix?: string;
  /** The folder that holds the specs and checks, relative to Astro's root. */
  root?: string;
  search?: boolean;
  /** A git ref to gate against. */
  base?: string;
  frozen?: boolean;
  ci?: boolean;
  sandbox?: (typeof BACKENDS)[number];
}

const TYPES: Record<keyof UpheldOptions, string> = {
  prefix: 'string',
  root: 'string',
  search: 'boolean',
  base: 'string',
  frozen: 'boolean',
  ci: 'boolean',
  sandbox: 'string',
};

const refusal = (message: string, hint: string) => new Refusal(problem('usage', message, hint));

/** Astro's config is often untyped, and a misspelt `frozen` would quietly loosen the gate. */
export function readOptions(options: UpheldOptions) {
  const names = Object.keys(TYPES);
  for (const [name, value] of Object.entries(options)) {
    if (!names.includes(name)) {
      throw refusal(`upheld() has no option "${name}".`, didYouMean(name, names, `It has ${names.join(', ')}.`));
    }
    const type = TYPES[name as keyof UpheldOptions];
    if (value !== undefined && typeof value !== type) {
      throw refusal(`The option "${name}" of upheld() is not a ${type}.`, `Give it a ${type}, or leave it out.`);
    }
  }
  const { prefix = '', root = '.', search = true, ...flags } = options;
  if (flags.sandbox !== undefined && !BACKENDS.includes(flags.sandbox)) {
    throw refusal(`Unknown sandbox "${flags.sandbox}".`, `Choose one of ${BACKENDS.join(', ')}.`);
  }
  const folder = prefix.replace(/^\/|\/$/g, '');
  if (folder && !staysInside(folder)) {
    throw refusal(`The prefix "${prefix}" is no folder within the site.`, "Write it as prefix: 'requirements'.");
  }
  return { folder, root, search, flags };
}
