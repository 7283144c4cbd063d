import { mkdirSync, writeFileSync } from 'node:fs';
import { createGenerator } from 'ts-json-schema-generator';

/** Made from the types, so that the two cannot drift. It allows more properties, which later versions may add. */
export function writeReportSchema(): void {
  const { definitions } = createGenerator({
    path: 'src/model/report.ts',
    tsconfig: 'src/tooling/packaging/model.tsconfig.json',
    skipTypeCheck: true,
    additionalProperties: true,
  }).createSchema('AnyReport');
  // The generator gives an empty, closed object for a type that it cannot resolve, and no report would fit that.
  if (JSON.stringify(definitions).includes('{"type":"object","additionalProperties":false}'))
    throw new Error('A type of the report has no schema. Look for an Omit or Pick of a type within itself.');
  const { AnyReport, ...others } = definitions ?? {};
  const schema = {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Upheld report',
    description: typeof AnyReport === 'object' ? AnyReport.description : undefined,
    type: 'object',
    // A report with a fault must not pass for a list, which asks for less.
    if: { anyOf: [{ required: ['gate'] }, { required: ['summary'] }] },
    then: { $ref: '#/definitions/Report' },
    else: { $ref: '#/definitions/ListReport' },
    definitions: others,
  };
  mkdirSync('lib/schemas', { recursive: true });
  writeFileSync('lib/schemas/report.schema.json', `${JSON.stringify(schema, null, 2)}\n`);
}
