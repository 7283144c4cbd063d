import { attempt } from '../../model/attempt.ts';
import { escapeHtml } from '../../model/escape.ts';
import { fileFault, type Manifest, type Members, PACKED, type PackFault } from '../../model/pack.ts';
import type { Report } from '../../model/report.ts';
import { canonicalJson } from '../../model/sign-off-record.ts';
import { renderDossier } from '../dossier/dossier.ts';
import { renderReadme } from './readme.ts';
import { renderXlsx } from '../../outputs/reporters/formats/xlsx.bundle.ts';
import { isJudged, lookOf } from '../../outputs/site/appearance.ts';
import { badgesOf } from '../../outputs/site/files/badges.ts';
import { unzip } from './archive.ts';
import { evidenceIn, packedPath, proofsIn, unlikeReported } from './named-files.ts';

const missing = (file: string) => fileFault('missing', file);
const unlike = (file: string) => fileFault('changed', file, `does not agree with ${PACKED.report}`);

/** Redone sums hide no change to a file that the report names. */
export function namedFileFaults(members: Members, report: Report, { withEvidence, leftOut }: Manifest): PackFault[] {
  const excused = new Set(leftOut.map(({ file }) => file));
  const named = [...proofsIn(report), ...(withEvidence ? evidenceIn(report) : [])].map(({ file }) => packedPath(file));
  const always = [PACKED.readme, PACKED.dossier, PACKED.workbook, `${PACKED.site}index.html`];
  return [
    ...[...always, ...named].filter((file) => !members.has(file) && !excused.has(file)).map(missing),
    ...unlikeReported(report, members).map(unlike),
  ];
}

const contentOf = async (workbook: Uint8Array) =>
  JSON.stringify([...(await unzip(Buffer.from(workbook)))].map(([name, bytes]) => [name, bytes.toString()]).sort());

const START_TAG = /<\w+ id="([^"]*)" class="upheld-requirement"\s+data-status="([^"]*)"\s+data-look="([^"]*)"/g;

function siteFaults(members: Members, report: Report, { leftOut }: Manifest): PackFault[] {
  const shown = [...report.requirements, ...(report.excluded ?? [])];
  const standings = new Map(
    shown.map((one) => [escapeHtml(one.id), `${isJudged(one) ? one.status : 'excluded'} ${lookOf(one)}`]),
  );
  function faultOf(name: string, agrees: (text: string) => boolean): PackFault | [] {
    const file = PACKED.site + name.normalize('NFC');
    const text = members.get(file)?.toString();
    if (text === undefined) return leftOut.some((one) => one.file === file) ? [] : missing(file);
    return agrees(text) ? [] : unlike(file);
  }
  const pageAgrees = (html: string) =>
    [...html.matchAll(START_TAG)].every(([, id = '', status, look]) => standings.get(id) === `${status} ${look}`);
  const pages = new Set(shown.map(({ url }) => `${decodeURIComponent(url.replace(/#.*/s, ''))}index.html`));
  return [
    ...[...pages].flatMap((name) => faultOf(name, pageAgrees)),
    ...badgesOf(report).flatMap(([name, svg]) => faultOf(name, (text) => text === svg)),
  ];
}

/** Makes again what people read in place of the report. Only the Upheld that wrote them can. */
export async function derivedFileFaults(members: Members, report: Report, manifest: Manifest): Promise<PackFault[]> {
  const agreements: Record<string, (bytes: Buffer) => Promise<boolean>> = {
    [PACKED.dossier]: async (bytes) => bytes.toString() === renderDossier(report, manifest),
    [PACKED.readme]: async (bytes) => bytes.toString() === renderReadme(report, manifest, members.has(PACKED.pdf)),
    [PACKED.workbook]: async (bytes) => (await contentOf(bytes)) === (await contentOf(await renderXlsx(report))),
    [PACKED.site + PACKED.report]: async (bytes) =>
      canonicalJson(JSON.parse(bytes.toString())) === canonicalJson(report),
  };
  const faults: PackFault[] = [];
  for (const [file, agrees] of Object.entries(agreements)) {
    const bytes = members.get(file);
    if (bytes && !(await agrees(bytes).catch(() => false))) faults.push(unlike(file));
  }
  return [...faults, ...(attempt(() => siteFaults(members, report, manifest)) ?? [unlike(PACKED.site)])];
}
