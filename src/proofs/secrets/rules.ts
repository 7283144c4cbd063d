import type { Config } from '../../model/config.ts';
import type { Secret, SecretRules } from '../../model/secret.ts';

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

/** The variables that either side passes to checks. */
export const variableSecrets = ({ config, base }: Sides): Secret[] =>
  secretsInVariables([...new Set([...config.sandbox.env, ...(base?.config.sandbox.env ?? [])])]);
