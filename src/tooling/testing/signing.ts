import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { check } from '../../commands/check.ts';
import { sign as draftRecord } from '../../commands/sign.ts';
import { project, temporaryFolder } from './project.ts';

/** A throw-away key for each name. */
export function keyring(...names) {
  const folder = temporaryFolder();
  const key = (name) => path.join(folder, name);
  for (const name of names) execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', key(name)]);
  return { key, line: (name, owner = name) => `${name} ${readFileSync(`${key(owner)}.pub`, 'utf8')}` };
}

export const requirement = (id, text = 'It MUST be reviewed.', attributes = '') =>
  `:::requirement{id="${id}" ${attributes}}\n${text}\n:::\n\n`;

/** A project in which ana and ben sign off with keys, driven in this process. cy has a key, and no standing. */
export function signedProject(ids, config = {}) {
  const keys = keyring('ana', 'ben', 'cy');
  const settings = {
    ...{ approvers: ['ana', 'ben'], signers: 'upheld.signers', project: 'acme/sender' },
    signOffs: [{ match: ['*'], by: ['ana', 'ben'] }],
    ...config,
  };
  const made = project({
    'spec/main.md': ids.map((id) => requirement(id)).join(''),
    'upheld.yaml': settings,
    'upheld.signers': keys.line('ana') + keys.line('ben'),
  });

  async function sign(id, as, flags = {}) {
    const draft = await draftRecord({
      root: made.root,
      select: id ? [id] : [],
      as,
      note: 'Read it',
      key: keys.key(as),
      ...flags,
    });
    return (await draft.write()).file;
  }

  async function judge(options = {}) {
    const report = await check({ root: made.root, ci: false, ...options });
    const checksOf = (id) => report.requirements.find((one) => one.id === id).checks;
    const said = ({ outcome, signOff }) => [outcome, ...(signOff?.given ?? []).map(({ state }) => state)].join(' ');
    return {
      report,
      check: (id) => checksOf(id)[0],
      states: Object.fromEntries(report.requirements.map(({ id, checks }) => [id, checks.map(said).join(', ')])),
      codes: report.diagnostics.map(({ code }) => code),
      findings: report.gate.findings.filter(({ lifted }) => !lifted).map(({ rule, id }) => `${rule} ${id}`),
    };
  }

  return {
    ...{ ...made, ...keys, sign, judge },
    configure: (changes) => made.write({ 'upheld.yaml': { ...settings, ...changes } }),
    edit: (file, from, to) => made.write({ [file]: made.read(file).replaceAll(from, to) }),
  };
}
