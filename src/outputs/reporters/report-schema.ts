import { readFileSync } from 'node:fs';
import path from 'node:path';
import { Ajv, type ValidateFunction } from 'ajv';
import { libFolder } from '../../platform/installation.ts';

let validate: ValidateFunction | undefined;

/** How a value departs from the schema that ships with the package, if it does. */
export function reportFault(value: unknown): string | undefined {
  validate ??= new Ajv({ strict: false, validateFormats: false }).compile(
    JSON.parse(readFileSync(path.join(libFolder, 'schemas/report.schema.json'), 'utf8')),
  );
  if (validate(value)) return undefined;
  const [{ instancePath = '', message = '' } = {}] = validate.errors ?? [];
  return `${instancePath || 'it'} ${message}`;
}
