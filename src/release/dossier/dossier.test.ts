import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { openBrowser } from '../../tooling/testing/browser.ts';
import { requireProgram } from '../../tooling/testing/machine.ts';
import { project, temporaryFolder } from '../../tooling/testing/project.ts';
import { signedProject } from '../../tooling/testing/signing.ts';
import { checkFile } from '../../tooling/testing/specs.ts';

test('in an unpacked pack, the dossier lists the sign-offs, and its links and a copied citation lead to files', async (context) => {
  requireProgram(context, 'ssh-keygen');
  const one = signedProject(['checked', 'review', 'owed'], {
    signOffs: [{ match: ['review', 'owed'], by: ['ben'] }],
    decisions: [{ id: 'ship', title: 'Ship it', requires: ['*'] }],
  });
  one.write({
    'checks/a.check.ts': checkFile(
      `check('checked', 'is on', async (t) => { t.expect((await t.evidence.json('state #1.json')).on).toBe(true); });`,
    ),
    'state #1.json': { on: true },
  });
  const record = await one.sign('review', 'ben');
  await one.upheld('accept', '--sandbox', 'node');
  one.commit();
  const zip = path.join(temporaryFolder(), 'pack.zip');
  await one.upheld('pack', '--out', zip, '--with-evidence', '--sandbox', 'node');
  const members = Object.entries(unzipSync(readFileSync(zip)));
  const { root } = project(Object.fromEntries(members.map(([name, bytes]) => [name, Buffer.from(bytes)])));

  const page = await openBrowser(context, { permissions: ['clipboard-read', 'clipboard-write'] });
  await page.goto(pathToFileURL(`${root}/dossier.html`).href);
  expect(await page.locator('.verdict').innerText()).toMatch(/^○ Waiting: “Ship it”/);
  expect(await page.locator('section:has(> h2:text-is("Sign-offs")) tbody tr').allInnerTexts()).toEqual([
    expect.stringMatching(/^review.*pass.*Approved by ben on [\d-]+, signed/s),
    expect.stringMatching(/^owed.*Needs ben.*Nobody has signed off yet/s),
  ]);
  const links = await page.locator('a:not([href^="#"])').evaluateAll((all) => all.map(({ href }) => href));
  const linked = links.map((link) => path.relative(root, fileURLToPath(link)));
  expect(linked).toEqual(
    expect.arrayContaining(['project/state #1.json', 'project/checks/a.check.ts', `project/${record}`]),
  );
  expect(linked.filter((file) => !existsSync(path.join(root, file)))).toEqual([]);

  await page.goto(pathToFileURL(`${root}/site/r/checked/index.html`).href);
  await page.getByRole('button', { name: 'Copy citation of checked', exact: true }).click();
  await page.getByText('Copied the citation').waitFor();
  const [, citation] = /\((file:.*)\)$/.exec(await page.evaluate('navigator.clipboard.readText()'));
  await page.goto('about:blank');
  await page.goto(citation);
  await page.locator('#checked:target').waitFor();
});
