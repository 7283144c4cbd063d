import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { sha256 } from '../../../platform/project-files.ts';
import { project } from '../../../tooling/testing/project.ts';
import { checksProject, resultsOf } from '../../../tooling/testing/sandboxes.ts';
import { passingProject } from '../../../tooling/testing/specs.ts';

const pointerTo = (content) =>
  `version https://git-lfs.github.com/spec/v1\noid sha256:${sha256(content)}\nsize ${content.length}\n`;

const READERS = 'text json yaml yamlDocuments toml csv xml sarif coverage sbom bytes sha256 zip junit'.split(' ');

test('a git LFS pointer blocks every reader, and a text about one does not', async () => {
  const reading = (call) => [{}, `t.expect(await ${call}).toBeDefined();`];
  const blocked = {
    ...Object.fromEntries(READERS.map((reader) => [reader, reading(`t.evidence.${reader}('scan')`)])),
    'with Windows line ends': reading(`t.evidence.text('crlf')`),
    'in an archive': reading(`(await t.evidence.zip('source.zip')).text('scan')`),
    'given to a program': [{ needs: ['exec'] }, `t.expect((await t.run('grep', ['FAIL', 'scan'])).exitCode).toBe(1);`],
    requirePresent: reading(`(await import('upheld')).requirePresent(t, t.evidence, ['scan'])`),
  };
  const pointer = pointerTo('findings');
  const files = {
    scan: pointer,
    crlf: pointer.replaceAll('\n', '\r\n'),
    'source.zip': zipSync({ scan: Buffer.from(pointer) }),
    'guide.txt': `A pointer looks like this:\n${pointer}`,
  };
  const results = await resultsOf(
    checksProject({}, { ...blocked, guide: reading(`t.evidence.text('guide.txt')`) }, files),
  );
  for (const name of Object.keys(blocked)) {
    expect(results[name], name).toMatchObject({ outcome: 'blocked', blocked: expect.stringContaining('git lfs pull') });
  }
  expect(results.guide.outcome).toBe('pass');
});

test('a pointer in place of a test report or a spec is an error that names git LFS', async () => {
  const pointer = pointerTo('content');
  const report = project({ ...passingProject('a'), 'upheld.yaml': 'tests: [junit.xml]', 'junit.xml': pointer });
  const spec = project({ ...passingProject('a'), 'spec/more.md': pointer });
  for (const { exitCode, report: written } of await Promise.all([report.json('check'), spec.json('check')])) {
    expect(exitCode).toBe(2);
    expect(written.diagnostics).toContainEqual(
      expect.objectContaining({ code: 'lfs-pointer', hint: expect.stringContaining('git lfs pull') }),
    );
  }
});

test('--at reads the content that git LFS has fetched for a pointer', async () => {
  const content = '{ "a": true }';
  const { commit, write, json } = project({ ...passingProject('a'), 'state.json': pointerTo(content) });
  commit();
  write({ [`.git/lfs/objects/${sha256(content).replace(/(..)(..)/, '$1/$2/$&')}`]: content });
  expect((await json('check', '--at', 'HEAD')).requirement('a').status).toBe('pass');
});
