import { cameFrom } from '../places/origin.ts';
import type { Sbom, SbomPackage } from '../readers.ts';
import { Lacking, Malformed } from './malformed.ts';
import { isRecord, listOf, optionalText } from '../plain-data.ts';

const parts = (value: unknown, name: string) => listOf(value, `is not a valid SBOM: "${name}"`);

const licencesAmong = (values: unknown[]) =>
  [...new Set(values.flatMap((value) => optionalText(value) ?? []))].filter((one) => !/^(NONE|NOASSERTION)$/.test(one));

const nameOf = (value: unknown) => optionalText(value)?.trim() ?? '';

/** A component, then those inside it. */
function fromCycloneDx(component: Record<string, unknown>): SbomPackage[] {
  const { group, name, version, purl, licenses, evidence, components } = component;
  // A licence that the tool found in the files, rather than read in a manifest, is under `evidence`.
  const found = isRecord(evidence) ? evidence.licenses : undefined;
  const stated = [...parts(licenses, 'licenses'), ...parts(found, 'licenses')].map(({ license, expression }) =>
    isRecord(license) ? (license.id ?? license.name ?? license.url) : (expression ?? license),
  );
  // An npm scope is part of the name that people know; a Maven group is not.
  const scope = String(group).startsWith('@') ? `${group}/` : '';
  const own = {
    name: nameOf(name) && scope + nameOf(name),
    version: optionalText(version),
    purl: optionalText(purl),
    licences: licencesAmong(stated),
  };
  return [cameFrom(own, [component]), ...parts(components, 'components').flatMap(fromCycloneDx)];
}

const fromSpdx = (one: Record<string, unknown>): SbomPackage => ({
  name: nameOf(one.name),
  version: optionalText(one.versionInfo),
  purl: optionalText(
    parts(one.externalRefs, 'externalRefs').find(({ referenceType }) => referenceType === 'purl')?.referenceLocator,
  ),
  licences: licencesAmong([one.licenseConcluded, one.licenseDeclared, one.licenseInfoFromFiles].flat()),
});

function cycloneDxPackages(bom: Record<string, unknown>): SbomPackage[] {
  // The subject itself is no dependency, but what it holds is.
  const subject = isRecord(bom.metadata) && isRecord(bom.metadata.component) ? bom.metadata.component : {};
  const packages = [subject, bom].flatMap(({ components }) => parts(components, 'components')).flatMap(fromCycloneDx);
  const [own] = fromCycloneDx(subject);
  const isSubject = ({ name, version }: SbomPackage) => name === own?.name && version === own.version;
  return packages.every(isSubject) ? [] : packages;
}

/** The IDs of what an SPDX document says that it is about. */
function subjectsOf({
  SPDXID: document = 'SPDXRef-DOCUMENT',
  documentDescribes,
  relationships,
}: Record<string, unknown>) {
  const related = parts(relationships, 'relationships').map((one) => {
    if (one.relationshipType === 'DESCRIBES' && one.spdxElementId === document) return one.relatedSpdxElement;
    if (one.relationshipType === 'DESCRIBED_BY' && one.relatedSpdxElement === document) return one.spdxElementId;
    return undefined;
  });
  return new Set([documentDescribes, related].flat().filter(Boolean));
}

function spdxPackages(bom: Record<string, unknown>): SbomPackage[] {
  const listed = parts(bom.packages, 'packages');
  const subjects = subjectsOf(bom);
  const named = listed.filter(({ name }) => nameOf(name));
  // A tool that found nothing still lists what it scanned. Other tools call every package that they found a subject.
  const isFlatList = named.length > 1 && named.some((one) => fromSpdx(one).purl);
  return isFlatList || named.some(({ SPDXID }) => !subjects.has(SPDXID))
    ? listed.map((one) => cameFrom(fromSpdx(one), [one]))
    : [];
}

function packagesOf(bom: unknown): SbomPackage[] {
  if (isRecord(bom) && bom.bomFormat === 'CycloneDX') return cycloneDxPackages(bom);
  if (isRecord(bom) && /^SPDX-2/.test(String(bom.spdxVersion))) return spdxPackages(bom);
  // GitHub's API wraps its export.
  if (isRecord(bom) && isRecord(bom.sbom)) return packagesOf(bom.sbom);
  throw new Malformed('is neither CycloneDX nor SPDX 2: it has no "bomFormat" or "spdxVersion" that says so.', 1);
}

export function sbomOf(bom: unknown): Sbom {
  const packages = packagesOf(bom);
  if (!packages.some(({ name }) => name)) throw new Lacking('packages');
  return { packages };
}
