import type { Sbom, SbomPackage } from '../readers.ts';
import { Lacking, Malformed } from './malformed.ts';
import { isRecord, listOf, optionalText } from './plain-data.ts';

const parts = (value: unknown, name: string) => listOf(value, `is not a valid SBOM: "${name}"`);

const licencesAmong = (values: unknown[]) =>
  [...new Set(values.flatMap((value) => optionalText(value) ?? []))].filter((one) => !/^(NONE|NOASSERTION)$/.test(one));

/** A component, then those inside it. */
function fromCycloneDx({ group, name, version, purl, licenses, components }: Record<string, unknown>): SbomPackage[] {
  const stated = parts(licenses, 'licenses').map(({ license, expression }) =>
    isRecord(license) ? (license.id ?? license.name ?? license.url) : (expression ?? license),
  );
  // An npm scope is part of the name that people know; a Maven group is not.
  const scope = String(group).startsWith('@') ? `${group}/` : '';
  const own = {
    name: scope + (optionalText(name) ?? ''),
    version: optionalText(version),
    purl: optionalText(purl),
    licences: licencesAmong(stated),
  };
  return [own, ...parts(components, 'components').flatMap(fromCycloneDx)];
}

const fromSpdx = (one: Record<string, unknown>): SbomPackage => ({
  name: optionalText(one.name) ?? '',
  version: optionalText(one.versionInfo),
  purl: optionalText(
    parts(one.externalRefs, 'externalRefs').find(({ referenceType }) => referenceType === 'purl')?.referenceLocator,
  ),
  licences: licencesAmong([one.licenseConcluded, one.licenseDeclared]),
});

function packagesOf(bom: unknown): SbomPackage[] {
  if (isRecord(bom) && bom.bomFormat === 'CycloneDX') {
    // The subject itself is no dependency, but what it holds is.
    const subject = isRecord(bom.metadata) && isRecord(bom.metadata.component) ? bom.metadata.component : {};
    return [subject, bom].flatMap(({ components }) => parts(components, 'components')).flatMap(fromCycloneDx);
  }
  if (isRecord(bom) && /^SPDX-2/.test(String(bom.spdxVersion))) return parts(bom.packages, 'packages').map(fromSpdx);
  // GitHub's API wraps its export.
  if (isRecord(bom) && isRecord(bom.sbom)) return packagesOf(bom.sbom);
  throw new Malformed('is neither CycloneDX nor SPDX 2: it has no "bomFormat" or "spdxVersion" that says so.', 1);
}

export function sbomOf(bom: unknown): Sbom {
  const packages = packagesOf(bom);
  if (packages.length === 0) throw new Lacking('packages');
  return { packages };
}
