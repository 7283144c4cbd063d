import { rmSync } from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import ts from 'typescript';

const EXPORTS = ['index', 'api', 'hosts/integration/index'];

const options: ts.CompilerOptions = { module: ts.ModuleKind.NodeNext, noLib: true, types: [] };

/** The compiler declares every module, of which a user's editor can reach few. */
export function dropUnreachedTypes(): void {
  const entries = EXPORTS.map((name) => `lib/${name}.d.ts`);
  const program = ts.createProgram(entries, options);
  const reached = new Set(program.getSourceFiles().map(({ fileName }) => path.resolve(fileName)));
  for (const file of globSync('lib/**/*.d.ts', { ignore: 'lib/astro' })) {
    if (!reached.has(path.resolve(file))) rmSync(file);
  }
}
