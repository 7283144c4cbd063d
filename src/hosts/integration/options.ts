import { usage } from '../../model/diagnostic.ts';
import { staysInside } from '../../outputs/site/files/file-set.ts';
import { assertFlags, type FlagKinds, type Flags, runOptions } from '../../commands/flags.ts';

/** All but `prefix` do what the flag of `upheld build` with that name does. Nothing here can leave the sandbox. */
export interface UpheldOptions extends Pick<Flags, 'base' | 'frozen' | 'ci' | 'sandbox'> {
  /** Where the site goes within Astro's, such as `requirements`. By default, at the top. */
  prefix?: string;
  /** The folder that holds the specs and checks, relative to Astro's root. */
  root?: string;
  search?: boolean;
}

const TYPES: FlagKinds = {
  prefix: 'string',
  root: 'string',
  search: 'boolean',
  base: 'string',
  frozen: 'boolean',
  ci: 'boolean',
  sandbox: 'string',
};

/** Astro's config is often untyped, and a misspelt `frozen` would quietly loosen the gate. */
export function readOptions(options: UpheldOptions) {
  assertFlags(options, TYPES);
  const { prefix = '', root = '.', search = true, ...flags } = options;
  runOptions(flags);
  const folder = prefix.replace(/^\/|\/$/g, '');
  if (folder && !staysInside(folder)) {
    throw usage(`The prefix "${prefix}" is not a folder within the site.`, "Write it as prefix: 'requirements'.");
  }
  return { folder, root, search, flags };
}
