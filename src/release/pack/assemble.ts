import { existsSync } from 'node:fs';
import path from 'node:path';
import { type Diagnostic, problem, Refusal, warning } from '../../model/diagnostic.ts';
import { groupPairs } from '../../model/group-by.ts';
import { type Manifest, type Members, PACKED } from '../../model/pack.ts';
import type { SiteData } from '../../model/site-data.ts';
import { renderDossier } from '../dossier/dossier.ts';
import { renderReadme } from './readme.ts';
import { formatSums } from './sums.ts';
import { zipMembers } from './zip.bundle.ts';
import { renderXlsx } from '../../outputs/reporters/formats/xlsx.bundle.ts';
import { siteFiles } from '../../outputs/site/files/site-files.ts';
import { plainJson } from '../../outputs/wording/plain-text.ts';

import { counted, LIMITS, mebibytes } from '../../proofs/evidence/limits.ts';
import type { Evaluation } from '../../pipeline/evaluate.ts';
import { secretRulesOf } from '../../proofs/secrets/rules.ts';
import { signAs } from '../../proofs/sign-offs/sign.ts';
import { siteDataOf } from '../../pipeline/site-data/site-data.ts';
import { someOf } from '../../model/some-of.ts';
import { isPackable } from './archive.ts';
import { unlikeReported } from './named-files.ts';
import { projectMembers } from './project-members.ts';
import { holderOf, type SecretScan, secretScanner } from './secret-scan.ts';
import { maskedSite, spellingsIn } from './withhold.ts';

interface Recipe extends Pick<Manifest, 'withEvidence' | 'reading'> {
  /** The path of Chromium, where a PDF is wanted. */
  chromium?: string | undefined;
  signer?: { name: string; key: string } | undefined;
}

/** From this length a value that is left in an ID or a path is worth a warning. */
const DISTINCTIVE = 6;

/** The site's pages come from masked text. Only what it copies from the project can still hold a secret. */
async function siteMembers(data: SiteData, scan: SecretScan) {
  const { set } = siteFiles(data, { search: true, offline: true });
  const isCopied = (file: string) =>
    /^_upheld\/(logo|custom-)/.test(file) ||
    ['', data.config.public ?? ''].some((from) => existsSync(path.resolve(data.root, from, file)));
  const members: Members = new Map();
  const leftOut: Manifest['leftOut'] = [];
  for (const [file, make] of set.files) {
    const bytes = Buffer.from(await make());
    const name = PACKED.site + file.normalize('NFC');
    const reason = !isPackable(name)
      ? 'its name cannot be packed'
      : isCopied(file) && (await scan(file, bytes, 'record'));
    if (reason) leftOut.push({ file: name, reason });
    else members.set(name, bytes);
  }
  return { members, leftOut, diagnostics: set.diagnostics };
}

function assertWithinLimits(members: Members): void {
  const size = [...members.values()].reduce((total, { length }) => total + length, 0);
  if (members.size <= LIMITS.archiveMembers && size <= LIMITS.archiveBytes) return;
  const message = `The pack would be past the limit of ${counted(LIMITS.archiveMembers)} files or ${mebibytes(LIMITS.archiveBytes)}.`;
  throw new Refusal(problem('pack-refused', message, 'Drop --with-evidence, or send large evidence separately.'));
}

function leftOutNotices({ leftOut }: Manifest): Diagnostic[] {
  return [...groupPairs(leftOut.map(({ reason, file }) => [reason, file]))].map(([reason, files]) => {
    const hint = `${PACKED.readme} in the pack lists each. \`verify --rerun\` cannot run a check that needs one.`;
    return warning('pack-left-out', `Left out of the pack, since ${reason}: ${someOf(files)}.`, hint);
  });
}

/** The zip of a whole run, with what its maker should know. */
export async function assemblePack(evaluation: Evaluation, { withEvidence, reading, chromium, signer }: Recipe) {
  const { project, secrets = [] } = evaluation;
  // The default never alters a spec, so only the values of named keys are masked in the documents.
  const named = secrets.filter(({ origin }) => origin === 'named').map(({ value }) => value);
  const spellings = spellingsIn(project.documents, project.requirements, named);
  const spelt = spellings.map((value) => ({ value, origin: 'named' as const, cause: 'a named key' }));
  const scan = secretScanner([...secrets, ...spelt], secretRulesOf(project));
  const { members, executable, leftOut } = await projectMembers(evaluation, withEvidence, scan);
  const [moved] = unlikeReported(evaluation.report, members);
  if (moved) {
    const message = `${moved.slice(PACKED.project.length)} has changed since the checks read it.`;
    throw new Refusal(problem('pack-refused', message, 'Pack again when nothing is writing to the project.'));
  }

  // A pack goes to outsiders, who are not given what the spec used to say.
  const data = maskedSite({ ...(await siteDataOf(evaluation)), earlierTexts: undefined }, spellings);
  const { report, title } = data;
  const site = await siteMembers(data, scan);
  const findings = (project.signOffs?.records.filed ?? []).map(({ file, signature, key, changed }) => [
    file.normalize('NFC'),
    { signature, key, changed },
  ]);
  const manifest: Manifest = {
    ...{ version: 1, title, project: project.config.project, signer: signer?.name, withEvidence, reading },
    leftOut: [...leftOut, ...site.leftOut],
    signOffs: Object.fromEntries(findings),
  };

  const put = (name: string, content: string | Uint8Array) => members.set(name, Buffer.from(content));
  const dossier = renderDossier(report, manifest);
  for (const [name, bytes] of site.members) members.set(name, bytes);
  put(PACKED.report, plainJson(report));
  put(PACKED.manifest, plainJson(manifest));
  put(PACKED.readme, renderReadme(report, manifest, !!chromium));
  put(PACKED.dossier, dossier);
  put(PACKED.workbook, await renderXlsx(report));
  if (chromium) put(PACKED.pdf, await (await import('../dossier/pdf.ts')).printDossier(dossier, chromium));
  const sums = formatSums(members);
  put(PACKED.sums, sums);
  if (signer) put(PACKED.signature, await signAs(project, signer.name, signer.key, sums));
  assertWithinLimits(members);

  const diagnostics = [...site.diagnostics, ...leftOutNotices(manifest)];
  const names = JSON.stringify([report, manifest, [...members.keys()]]);
  if (holderOf(spelt.filter(({ value }) => value.length >= DISTINCTIVE))(names)) {
    const message = 'A redacted value is part of an ID, a path or a name, where the pack cannot hide it.';
    diagnostics.push(
      warning('pack-shows-secret', message, 'If it is a secret, rename that before you hand the pack over.'),
    );
  }
  return { zip: zipMembers(members, executable, report.run.startedAt), diagnostics };
}
