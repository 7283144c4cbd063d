import path from 'node:path';
import { findFiles } from '../../platform/project-files.ts';
import { parameterSettings } from '../runner/parameter-settings.ts';
import { readProofFile } from '../runner/proof-files.ts';
import { isModuleFile } from './source/modules.ts';
import type { Side } from './source/side.ts';
import { workerSettings } from '../runner/project-sandbox.ts';
import { ALIAS_FILES, type ProposedChange, type Touched } from './touched.ts';

/** What `./limits` may stand for. */
const stemOf = (file: string) => file.replace(/(\/index)?\.\w+$/, '');

/** Lets the base's checks import, by its old name, evidence that git sees as renamed. */
function forwardingModules({ project, base }: ProposedChange, isProof: Side['isProof']): Record<string, string> {
  const renamed = [...base.renamedFiles].filter(([from, to]) => [from, to].every(isModuleFile) && !isProof(from));
  return Object.fromEntries(
    renamed.map(([from, to]) => {
      if (from.endsWith('.json')) return [from, String(readProofFile(project.root, to))];
      const specifier = JSON.stringify(`./${path.posix.relative(path.posix.dirname(from), to)}`);
      return [from, `export * from ${specifier};\nexport { default } from ${specifier};`];
    }),
  );
}

export async function sidesOf(change: ProposedChange, touched: Touched): Promise<{ before: Side; now: Side }> {
  const { project, base, gathered, importsOf } = change;
  const { root } = project;
  const { tree, config } = base;
  const { changed, isProof, isCheckFile, unplaced } = touched;
  const shared = { isProof, isCheckFile, alsoImports: (file: string) => [...importsOf(file), ...unplaced] };
  const ranIn = (file: string) => gathered.results.filter((result) => result.file === file && !result.source);

  // A file that git does not track, such as a generated one, is the same on both sides.
  const readBefore = (file: string) =>
    changed.has(file) ? readProofFile(tree.root, file) : (readProofFile(root, file) ?? readProofFile(tree.root, file));
  const textsOf = (files: string[]) =>
    Object.fromEntries(files.flatMap((file) => [readBefore(file) ?? []].flat().map((text) => [file, String(text)])));
  const stems = new Set([...changed].map(stemOf));
  const mayDiffer = (file: string) => touched.aliasesDiffer || stems.has(stemOf(file));
  const helpers = findFiles(tree.root, config.proofs).filter((file) => isModuleFile(file) && mayDiffer(file));
  const changedHelpers = [...changed].filter((file) => isModuleFile(file) && isProof(file));
  await tree.add([...ALIAS_FILES, ...changedHelpers]);
  const modules = textsOf([...new Set([...helpers, ...changedHelpers, ...touched.before.keys()])]);
  const locked = (file: string) =>
    [...base.baseline.values()].flatMap(({ id, checks }) =>
      checks.filter((check) => check.file === file).map(({ name }) => ({ requirements: [id], name })),
    );

  return {
    before: {
      ...shared,
      files: touched.before,
      settings: { ...workerSettings(project, config.targets), ...parameterSettings(config) },
      read: readBefore,
      fetch: (files) => tree.add(files),
      known: (file) => [
        ...locked(file),
        ...ranIn(file).filter(({ requirements }) => requirements.some((id) => modules[file]?.includes(id))),
      ],
      overlay: { modules: { ...forwardingModules(change, isProof), ...modules }, aliases: textsOf(ALIAS_FILES) },
    },
    now: {
      ...shared,
      files: touched.now,
      settings: workerSettings(project),
      read: (file) => readProofFile(root, file),
      fetch: async (files) => project.tree?.add(files),
      known: ranIn,
      overlay: { modules: {}, aliases: {} },
    },
  };
}
