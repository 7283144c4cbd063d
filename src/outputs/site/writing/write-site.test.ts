import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { withOutputs } from '../../../commands/outputs/outputs.ts';
import { temporaryFolder } from '../../../tooling/testing/project.ts';
import { siteData } from '../../../tooling/testing/site-data.ts';
import { writeSite } from './write-site.ts';

const WRITES = ['mkdir', 'writeFile', 'truncate', 'link', 'symlink', 'rename', 'rm', 'rmdir'].map(
  (one) => `${one}Sync`,
);
const pass = (id) => ({ id, status: 'pass', reasons: [] });
const decision = { title: 'Ship', verdict: 'go', atLeast: 'pass', enforce: false, requirements: ['a'], blockers: [] };
const fails = { gate: { verdict: 'fails', exitCode: 1, findings: [] } };

const SITES = {
  green: [{ 'spec/a.md': [pass('a')], 'spec/old.md': [pass('b')] }, { decisions: [{ id: 'ship', ...decision }] }],
  red: [{ 'spec/a.md': ['a'], 'spec/new.md': ['c'] }, fails],
  recased: [{ 'spec/A.md': ['a'] }, fails],
};

function build(name, out) {
  const [specs, report] = SITES[name];
  return writeSite(siteData(path.resolve('src'), specs, { report }), { out, search: true });
}

/** What a web server would serve. */
function served(out, folder = '') {
  const names = fs.existsSync(out) ? fs.readdirSync(path.join(out, folder)) : [];
  const files = names.filter((name) => !name.startsWith('.upheld-swap-')).map((name) => path.posix.join(folder, name));
  const read = (file) => {
    const stats = fs.statSync(path.join(out, file), { throwIfNoEntry: false });
    return !stats ? {} : stats.isFile() ? { [file]: fs.readFileSync(path.join(out, file), 'utf8') } : served(out, file);
  };
  return Object.assign({}, ...files.map(read));
}

async function built(name) {
  const out = path.join(temporaryFolder(), 'dist');
  if (name) await build(name, out);
  return out;
}

function expectInvalid(site) {
  expect(site['index.html']).toContain('The run is invalid');
  expect(JSON.parse(site['report.json']).gate.verdict).toBe('invalid');
  for (const [file, text] of Object.entries(site)) {
    if (file.startsWith('badges/')) expect(text).toContain(': invalid</title>');
    if (/(?<!404)\.(html|json)$/.test(file)) expect(text, file).not.toMatch(/data-(status|look)=|"look"/);
  }
}

/** Calls `before` ahead of each change to the disk on this thread, which makes all those outside the staging folder. */
async function atEachWrite(before, work) {
  let isInside = false;
  for (const name of WRITES) {
    const real = fs[name];
    vi.spyOn(fs, name).mockImplementation((...args) => {
      if (isInside) return real(...args);
      isInside = true;
      try {
        before(name, args);
        return real(...args);
      } finally {
        isInside = false;
      }
    });
  }
  syncBuiltinESMExports();
  await work().finally(() => (vi.restoreAllMocks(), syncBuiltinESMExports()));
}

const fault = (code) => Object.assign(new Error(code), { code, syscall: 'write' });
const guardingSite = (site, work) => withOutputs({ root: '.', files: [], inputs: [], site }, {}, work);
const refused = (out) => guardingSite(out, () => Promise.reject(new Error('stop'))).catch(() => undefined);

test.for([
  ['green', 'red', ['old', 'new']],
  ['green', 'refused', ['old', 'invalid']],
  ['green', 'recased', ['old', 'invalid', 'new']],
  [undefined, 'green', ['old', 'invalid', 'new']],
])('killed at any write from %s to %s, the site is one of %j', async ([from, to, expected], { skip }) => {
  if (process.platform === 'win32') skip('Windows has no swap by links');
  const out = await built(from);
  const [old, next] = [served(out), served(await built(to === 'refused' ? undefined : to))];
  const seen = [];
  const wrecks = [];
  function look() {
    const site = served(out);
    const is = (other) => JSON.stringify(site) === JSON.stringify(other);
    seen.push(is(old) ? 'old' : is(next) ? 'new' : (expectInvalid(site), 'invalid'));
    if (seen.length % 25 > 0 || !fs.existsSync(out)) return;
    wrecks.push(temporaryFolder());
    fs.cpSync(out, wrecks.at(-1), { recursive: true, verbatimSymlinks: true });
  }
  await atEachWrite(look, () => (to === 'refused' ? refused(out) : build(to, out)));
  expect(seen.filter((state, index) => state !== seen[index - 1])).toEqual(expected);

  const entries = (folder) => fs.readdirSync(folder, { recursive: true }).sort();
  const clean = await built('red');
  expect(wrecks.length).toBeGreaterThan(0);
  for (const wreck of wrecks) {
    await build('red', wreck);
    expect([entries(wreck), served(wreck)]).toEqual([entries(clean), served(clean)]);
  }
});

test.for([0, 3, 12, 30])('a disk that is full after %i writes leaves a site that says it is invalid', async (room) => {
  const out = await built('green');
  function spend(name, [, , options]) {
    const needsSpace = /^(mkdir|writeFile|symlink)/.test(name) && options?.flag !== 'r+';
    if (needsSpace && room-- <= 0) throw fault('ENOSPC');
  }
  const attempt = atEachWrite(spend, () => guardingSite(out, () => build('red', out)));
  await expect(attempt).rejects.toThrow('cannot be written');
  expectInvalid(served(out));
  await build('red', out);
  expect(served(out)).toEqual(served(await built('red')));
});

test('on a disk without links, no old verdict stands beside a new one', async () => {
  const out = await built('green');
  const verdicts = new Set();
  function look(name) {
    if (name === 'symlinkSync') throw fault('EPERM');
    const text = Object.values(served(out)).join();
    verdicts.add(
      [/data-gate="holds"|gate: holds/, /data-gate="fails"|gate: fails/].map((one) => one.test(text)).join(),
    );
  }
  await atEachWrite(look, () => build('red', out));
  expect([...verdicts]).toEqual(['true,false', 'false,false', 'false,true']);
  expect(served(out)).toEqual(served(await built('red')));
});
