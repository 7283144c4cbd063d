import { cpSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { evaluate } from '../../pipeline/evaluate.ts';
import { withScope } from '../../platform/scope.ts';
import { gatherResults } from '../../proofs/gather/gather-results.ts';
import { readPack } from '../../release/pack/archive.ts';
import { unpackProject } from '../../release/verify/unpacked-project.ts';
import { project } from '../../tooling/testing/project.ts';
import { filesOf, workingTree } from './files.ts';
import { readSnapshot } from './read-snapshot.ts';

/** All but where the files came from. */
function contentsOf({ root, checkout, tree, unsaved, remembered, repository, ...contents }) {
  return contents;
}

test('a working tree, a commit, a pack and the buffers of an editor give equal snapshots and statuses', async () => {
  const { root, read, write, commit, upheld } = project();
  cpSync('src/tooling/testing/released/fd08f96/project', root, { recursive: true });
  commit();
  await withScope(undefined, async (scope) => {
    const zip = path.join(scope.temporaryFolder('test'), 'pack.zip');
    await upheld('pack', '--out', zip, '--with-evidence');
    const packed = unpackProject(await readPack(zip, readFileSync(zip)), new Set(), scope);
    cpSync(path.join(root, 'upheld.signers'), path.join(packed, 'upheld.signers'));
    const repository = async () => ({ commit: null, dirty: false, prefix: '' });
    const working = await readSnapshot(workingTree(root));

    const unsaved = new Map(['spec/parcel.md', 'spec/review.adoc'].map((file) => [file, read(file)]));
    write({ 'spec/parcel.md': 'Not saved yet.\n', 'spec/review.adoc': 'Not saved yet.\n' });
    const others = [
      await readSnapshot(await filesOf({ root, at: 'HEAD', scope })),
      await readSnapshot({ root: packed, checkout: packed, repository }),
      await readSnapshot(workingTree(root, { unsaved })),
    ];

    async function judged(now) {
      const { report } = await evaluate({ now, results: gatherResults }, { root: now.root, scope });
      return [
        report.summary,
        report.requirements.map(({ id, status, reasons }) => [id, status, reasons]),
        report.decisions,
      ];
    }
    const expected = await judged(working);
    expect(expected[0]).toMatchObject({ pass: 5, partial: 3, gap: 2 });
    expect([Object.isFrozen(working), working.signOffFiles.records.length]).toEqual([true, 2]);
    for (const other of others) {
      expect(contentsOf(other)).toEqual(contentsOf(working));
      expect(await judged(other)).toEqual(expected);
    }
  });
});
