import { copyFileSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { measure, type Sample, type Surroundings } from './measure.ts';
import type { Files } from './projects.ts';
import { lazy } from './warm-check.ts';
import { upheldProgram, workspaceOf } from './workspace.ts';

const REQUIREMENTS = 1000;
const GAPS = 2000;
const PER_DOCUMENT = 20;
/** So many different reports are made by real runs. The others are copies of them. */
const DISTINCT_REPORTS = 10;

const range = (length: number) => Array.from({ length }, (_, index) => index);
const idsIn = (document: number) => range(PER_DOCUMENT).map((row) => `rule.${document * PER_DOCUMENT + row}`);

const spec = (requirements: number): Files =>
  range(requirements / PER_DOCUMENT).map((document) => [
    `spec/doc-${document}.md`,
    idsIn(document)
      .map((id) => `r[${id}]\nEvery host MUST meet ${id}.\n\n`)
      .join(''),
  ]);

/** In each service another twentieth of the requirements fails, for two of its 16 hosts. */
const CHECKS = `import { check } from 'upheld';

for (let rule = 0; rule < ${REQUIREMENTS}; rule++) {
  check('rule.' + rule, 'every host meets it', async ({ evidence, each, expect }) => {
    const { service } = await evidence.json('service.json');
    const hosts = Array.from({ length: 16 }, (_, index) => ({ name: 'host-' + service + '-' + index, index }));
    await each('host', hosts, ({ index }) => expect((rule + service) % 20 > 0 || index > 1, 'is met').toBe(true));
  });
}
`;

/** The folder of the services' reports. */
const reports = lazy(async () => {
  const { surroundings } = workspaceOf([...spec(REQUIREMENTS), ['checks/hosts.check.ts', CHECKS]]);
  for (const service of range(DISTINCT_REPORTS)) {
    writeFileSync(path.join(surroundings.cwd, 'service.json'), JSON.stringify({ service }));
    await measure([upheldProgram, 'accept', '--reason', 'Known.'], surroundings);
    await measure([upheldProgram, 'check', '--reporter', `json=reports/${service}.json`], surroundings);
  }
  return path.join(surroundings.cwd, 'reports');
});

const ownerOf = (projects: number) =>
  lazy(async () => {
    const targets = range(projects).map(
      (at) => `  service-${at}: { report: reports/${at}.json, url: 'https://service-${at}.example/' }\n`,
    );
    const config = `targets:\n${targets.join('')}decisions: [{ id: all, requires: ['*'] }]\n`;
    const { surroundings } = workspaceOf([...spec(REQUIREMENTS), ['upheld.yaml', config]]);
    mkdirSync(path.join(surroundings.cwd, 'reports'));
    for (const at of range(projects)) {
      const made = path.join(await reports(), `${at % DISTINCT_REPORTS}.json`);
      copyFileSync(made, path.join(surroundings.cwd, `reports/${at}.json`));
    }
    return surroundings;
  });

const deciding = (decisions: number) =>
  lazy(() => {
    const config = `decisions:\n${range(decisions)
      .map((at) => `  - { id: decision-${at}, requires: ['*'] }\n`)
      .join('')}`;
    return workspaceOf([...spec(GAPS), ['upheld.yaml', config]]).surroundings;
  });

/** The size that it gives is that of the overview, or of the whole site. */
async function build(surroundings: Surroundings, sized: 'overview' | 'site'): Promise<Sample> {
  const sample = await measure([upheldProgram, 'build'], surroundings);
  const site = path.join(surroundings.cwd, 'dist');
  if (readFileSync(path.join(site, 'index.html'), 'utf8').includes('no usable report'))
    throw new Error('A report was not read.');
  const files = sized === 'site' ? readdirSync(site, { recursive: true, encoding: 'utf8' }) : ['index.html'];
  const sizes = files.map((file) => statSync(path.join(site, file))).filter((stats) => stats.isFile());
  return { ...sample, kilobytes: sizes.reduce((sum, { size }) => sum + size, 0) / 1000 };
}

export function manyProjects() {
  const tenProjects = ownerOf(10);
  const hundredProjects = ownerOf(100);
  const someDecisions = deciding(20);
  const manyDecisions = deciding(200);
  return {
    '10 reports': async () => build(await tenProjects(), 'overview'),
    '100 reports': async () => build(await hundredProjects(), 'overview'),
    '20 decisions': () => build(someDecisions(), 'site'),
    '200 decisions': () => build(manyDecisions(), 'site'),
  };
}
