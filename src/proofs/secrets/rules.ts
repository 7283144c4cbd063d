import { type Config, defaultsOf } from '../../model/config.ts';
import type { Secret, SecretRules } from '../../model/secret.ts';
import { secretsInData } from './in-data.ts';
import { isWeak } from './values.ts';

interface Sides {
  config: Config;
  base?: { config: Config } | undefined;
}

/** Against a base, what either side's config hides is hidden. */
export function secretRulesOf({ config, base }: Sides): SecretRules {
  if (!base) return { redact: config.redact, reveal: config.reveal };
  const { redact, reveal } = base.config;
  const revealedAtBase = new Set(reveal.map((key) => key.toLowerCase()));
  return {
    redact: [...new Set([...config.redact, ...redact])],
    reveal: config.reveal.filter((key) => revealedAtBase.has(key.toLowerCase())),
  };
}

/** The values of these variables of the environment. */
export const secretsInVariables = (names: string[]): Secret[] =>
  names.flatMap((name): Secret[] => {
    const value = process.env[name];
    return value ? [{ value, origin: 'named', cause: `the variable ${name}` }] : [];
  });

const paramsIn = ({ params, standards, targets }: Config) => [
  defaultsOf(params),
  Object.values(standards).map((standard) => [standard.params, standard.brought?.defaults]),
  Object.values(targets).map((target) => target.params),
];

/** The secrets that either side passes to checks, as variables or among `params`. */
export function givenSecrets(sides: Sides): Secret[] {
  const configs = [sides.config, ...(sides.base ? [sides.base.config] : [])];
  return [
    ...secretsInVariables([...new Set(configs.flatMap(({ sandbox }) => sandbox.env))]),
    ...secretsInData(configs.map(paramsIn), secretRulesOf(sides)).filter((secret) => !isWeak(secret)),
  ];
}
