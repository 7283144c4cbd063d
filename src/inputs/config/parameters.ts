import { Ajv, type ErrorObject } from 'ajv';
import { fullFormats } from 'ajv-formats/dist/formats.js';
import type { Parameter } from '../../model/config.ts';
import { type Diagnostic, messageOf, type Place, problem } from '../../model/diagnostic.ts';
import { didYouMean } from '../../model/nearest.ts';

// A misspelled keyword is an error, since it would otherwise allow every value.
const compiler = new Ajv({
  verbose: true,
  meta: false,
  validateSchema: false,
  addUsedSchema: false,
  strictTypes: false,
  strictTuples: false,
  formats: fullFormats,
  code: { optimize: false },
});

/** The schema's keywords may stand beside `default`, or under `schema`. */
function faultIn({ schema, ...keywords }: Parameter, value: unknown): ErrorObject | undefined {
  const validate = compiler.compile({ ...keywords, ...(schema as object) });
  return validate(value) ? undefined : validate.errors?.at(-1);
}

/** The value is not quoted, since it may be a secret. */
const describe = ({ instancePath, message }: ErrorObject) => `${instancePath && `at ${instancePath} `}${message}`;

/** Faults in the `params` that a config declares. */
export function declarationFaults(declared: Record<string, Parameter>, placeOf: (name: string) => Place): Diagnostic[] {
  return Object.entries(declared).flatMap(([name, parameter]) => {
    try {
      const fault = faultIn(parameter, parameter.default);
      if (!fault) return [];
      return problem('config', `The default of "${name}" ${describe(fault)}.`, 'Correct it.', placeOf(name));
    } catch (error) {
      const message = `The parameter "${name}" has no valid JSON Schema: ${messageOf(error)}`;
      return problem('config', message, 'Write one such as { type: integer, minimum: 1, default: 30 }.', placeOf(name));
    }
  });
}

/** Faults in the values that a project gives the parameters of a standard. */
export function valueFaults(
  standard: string,
  declared: Record<string, Parameter>,
  values: Record<string, unknown>,
  placeOf: (name: string) => Place,
): Diagnostic[] {
  return Object.entries(declared).flatMap(([name, parameter]) => {
    const fault = Object.hasOwn(values, name) && faultIn(parameter, values[name]);
    if (!fault) return [];
    const allowed = (fault.params.allowedValues as unknown[] | undefined)?.map(String);
    const usual = `Its default is ${JSON.stringify(parameter.default)}.`;
    const hint = allowed ? didYouMean(String(fault.data), allowed, `It is one of ${allowed.join(', ')}.`) : usual;
    return problem('bad-param', `The parameter "${name}" of "${standard}" ${describe(fault)}.`, hint, placeOf(name));
  });
}
