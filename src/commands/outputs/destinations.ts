import path from 'node:path';

export type OutputKind = 'report' | 'bundle' | 'pack';

export interface OutputFile {
  kind: OutputKind;
  /** As the user wrote it. */
  file: string;
  /** The name before `=` in `--reporter`. */
  reporter?: string;
}

/** Everything that one command is asked to write, and the files that it is asked to read. */
export interface Destinations {
  root: string;
  files: OutputFile[];
  /** The folder of the site, for `build`. */
  site?: string;
  inputs: string[];
  /** The globs of `--spec`. */
  spec?: string[];
  /** The input of `build --report`, which its JSON reporter may write again. */
  savedReport?: string;
}

const textsIn = (...values: unknown[]) => values.flat().filter((value) => typeof value === 'string');

type PlaceFlag = 'root' | 'out' | 'report' | 'reporter' | 'select' | 'key' | 'spec';

const KIND_OF_OUT: Record<string, OutputKind> = { attest: 'bundle', pack: 'pack' };

export const siteFolder = (root: string, out: string | undefined): string =>
  path.resolve(out ?? path.join(root, 'dist'));

/** Takes flags that nobody has validated, since a mistyped command must still withdraw its earlier results. */
export function destinationsOf(command: string, flags: Partial<Record<PlaceFlag, unknown>>): Destinations {
  const [root = '.'] = textsIn(flags.root);
  const [out] = textsIn(flags.out);
  const [savedReport] = textsIn(flags.report);
  const files = textsIn(flags.reporter).flatMap((given): OutputFile[] => {
    const [, reporter, file] = /^([^=]*)=(.+)$/s.exec(given) ?? [];
    return file === undefined || file === '-' ? [] : [{ kind: 'report', file, reporter }];
  });
  const kind = KIND_OF_OUT[command];
  if (kind && out !== undefined) files.push({ kind, file: out });
  return {
    root,
    files,
    ...(command === 'build' && { site: siteFolder(root, out) }),
    inputs: textsIn(flags.select, flags.key, savedReport),
    spec: textsIn(flags.spec),
    savedReport,
  };
}
