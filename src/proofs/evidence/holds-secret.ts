import { isSecretKey } from '../secrets/keys.ts';
import { shapesIn } from '../secrets/shapes.ts';
import { secretPartsOf } from '../secrets/values.ts';

/** Whether a name is like `DB_PASSWORD` or `apiKey`, and not like `DB_PASSWORD_FILE`. */
export const isSecretName = (name: string): boolean => isSecretKey(name);

/** Whether Upheld would hide this value by default, for its name or for its shape. A reference such as `${VAR}` is no secret. */
export async function holdsSecret(name: string, value: string): Promise<boolean> {
  if (isSecretKey(name) && secretPartsOf(name, value).length > 0) return true;
  return shapesIn(value).length > 0 || (await import('../secrets/tokens.ts')).tokensIn(value).length > 0;
}
