import { type Manifest, PACKED } from '../../model/pack.ts';
import type { Report } from '../../model/report.ts';
import { shellWord } from '../../model/escape.ts';
import { indent, page } from '../../outputs/wording/layout.ts';
import { oneLine } from '../../outputs/wording/plain-text.ts';
import { describeSummary, headline } from '../../outputs/wording/wording.ts';

const whoMadeIt = (signer: string | undefined): string[][] =>
  signer === undefined
    ? [
        [
          'The pack is not signed. Anyone who changes a file can also change its checksum, so the checksums show only accidental damage.',
        ],
      ]
    : [
        [
          'To see who made it, get their public key from a source that you trust, never from this pack.',
          `Write it to a file outside this folder, as one line: ${oneLine(signer)} ssh-ed25519 AAAA...`,
        ],
        indent([
          `ssh-keygen -Y verify -f ../allowed_signers -I ${shellWord(oneLine(signer))} -n upheld -s ${PACKED.signature} < ${PACKED.sums}`,
        ]),
      ];

export function renderReadme(report: Report, { title, signer, withEvidence, leftOut }: Manifest, pdf: boolean): string {
  const contents = {
    [PACKED.dossier]: 'Start here: the whole result on one page.',
    ...(pdf && { [PACKED.pdf]: 'The same, for print.' }),
    [`${PACKED.site}index.html`]: 'The specification, with the status of each requirement. It needs no server.',
    [PACKED.workbook]: 'Requirements, checks, evidence and exclusions as a workbook.',
    [PACKED.report]: 'The result as data. All of the above is made from it.',
    [PACKED.project]: `Config, baseline, specs, checks and sign-offs${withEvidence ? ', and the evidence' : '; not the evidence'}.`,
    [PACKED.manifest]: 'How the pack was made.',
  };
  return page([
    [oneLine(title)],
    [
      `Judged at ${report.run.startedAt}, ${report.run.commit ? `at the commit ${report.run.commit}` : 'outside git'}.`,
      `${describeSummary(report)}. ${oneLine(headline(report).text)}`,
    ],
    indent(Object.entries(contents).map(([file, what]) => `${file.padEnd(19)}${what}`)),
    ['To see that no file has changed or gone, run this in the unpacked folder (on macOS, shasum -a 256 -c):'],
    indent([`sha256sum -c ${PACKED.sums}`]),
    ...whoMadeIt(signer),
    ['With Upheld, one command also finds extra files, and sees that each status follows from the results:'],
    indent([`upheld verify PACK.zip${signer === undefined ? '' : ' --signers allowed_signers'}`]),
    leftOut.length > 0
      ? ['Left out:', ...indent(leftOut.map(({ file, reason }) => oneLine(`${file}: ${reason}`)))]
      : [],
  ]);
}
