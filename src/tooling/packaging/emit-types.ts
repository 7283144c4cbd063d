// Writes the declarations that a user's editor can reach. That is a small part of the modules.
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import ts from 'typescript';

const CONFIG = 'src/tooling/packaging/tsconfig.json';

const { config } = ts.readConfigFile(CONFIG, ts.sys.readFile);
const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, path.resolve(path.dirname(CONFIG)));
// Comments are copied as text, so they need no parsing.
const host = { ...ts.createCompilerHost(options), jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
const program = ts.createProgram(fileNames, options, host);

// A set's loop also visits what is added on the way.
const reached = new Set(fileNames.map((file) => path.resolve(file)));
for (const file of reached) {
  const source = program.getSourceFile(file);
  if (!source) throw new Error(`A declaration imports ${file}, which the compiler has not read.`);
  const { diagnostics } = program.emit(source, (target, text) => {
    mkdirSync(path.dirname(target), { recursive: true });
    writeFileSync(target, text);
    const imports = ts.preProcessFile(text).importedFiles.map(({ fileName }) => fileName);
    for (const name of imports.filter((one) => one.startsWith('.'))) reached.add(path.resolve(file, '..', name));
  });
  const [fault] = diagnostics;
  if (fault) throw new Error(`${file} cannot be declared: ${ts.flattenDiagnosticMessageText(fault.messageText, '\n')}`);
}
