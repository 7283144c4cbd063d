import { Ajv } from 'ajv';
import { messageOf } from '../../model/diagnostic.ts';
import { fileFault, type Manifest, type Members, PACKED, type PackFault } from '../../model/pack.ts';
import type { Report } from '../../model/report.ts';
import { reportFault } from '../../outputs/reporters/report-schema.ts';

const text = { type: 'string' };
const texts = { type: 'array', items: text };
const shape = (properties: object, ...required: string[]) => ({ type: 'object', properties, required });

const findings = shape(
  { signature: { enum: ['good', 'bad', 'absent', 'unverified', 'not-asked'] }, key: text, changed: texts },
  'signature',
  'changed',
);
const isManifest = new Ajv({ meta: false, validateSchema: false, strict: false }).compile(
  shape(
    {
      ...{ version: { const: 1 }, title: text, project: text, signer: text, withEvidence: { type: 'boolean' } },
      reading: shape({
        spec: texts,
        conventions: texts,
        attributes: { type: 'object', additionalProperties: { type: ['string', 'boolean'] } },
      }),
      leftOut: { type: 'array', items: shape({ file: text, reason: text }, 'file', 'reason') },
      signOffs: { type: 'object', additionalProperties: findings },
    },
    ...['version', 'title', 'withEvidence', 'reading', 'leftOut', 'signOffs'],
  ),
);

function packedReportFault(value: unknown): string | undefined {
  const fault = reportFault(value);
  if (fault) return fault;
  const { gate, run } = value as Report;
  if (!gate || gate.verdict === 'invalid' || run.partial || run.base) return 'it is not of a whole run';
  return new Date(run.startedAt).toJSON() === run.startedAt ? undefined : 'its run has no date';
}

/** The report and the manifest, as far as they can be read. */
export function packedData(members: Members): { report?: Report; manifest?: Manifest; faults: PackFault[] } {
  const faults: PackFault[] = [];
  function read<Data>(file: string, faultOf: (value: unknown) => string | undefined): Data | undefined {
    const bytes = members.get(file);
    if (!bytes) return void faults.push(fileFault('missing', file));
    try {
      const value: unknown = JSON.parse(bytes.toString());
      const fault = faultOf(value);
      if (fault) throw new Error(fault);
      return value as Data;
    } catch (error) {
      return void faults.push(fileFault('changed', file, `is not valid in this pack: ${messageOf(error)}`));
    }
  }
  const report = read<Report>(PACKED.report, packedReportFault);
  const manifest = read<Manifest>(PACKED.manifest, (value) => (isManifest(value) ? undefined : 'it has another form'));
  return { report, manifest, faults };
}
