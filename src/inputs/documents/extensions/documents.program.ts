import { existsSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { constants, Script } from 'node:vm';
import type { Pluggable } from 'unified';
import { messageOf, Refusal } from '../../../model/diagnostic.ts';
import type { Extension } from '../asciidoc/read-asciidoc.ts';
import { TICKET } from '../marker.ts';
import { isMarkdown } from '../source.ts';
import { type Reply, REPLY, type Request } from './protocol.ts';

interface Module {
  default?: unknown;
  register?: unknown;
}

const root = process.cwd();

/** Finds a package as a module in the project's root would. */
const importInProject = new Script('(name) => import(name)', {
  filename: path.join(root, 'upheld.yaml'),
  importModuleDynamically: constants.USE_MAIN_CONTEXT_DEFAULT_LOADER,
}).runInThisContext() as (name: string) => Promise<Module>;

const load = (name: string) =>
  importInProject(
    /\.[cm]?js$/.test(name) && existsSync(path.resolve(root, name))
      ? pathToFileURL(path.resolve(root, name)).href
      : name,
  ).catch((error: unknown) => Promise.reject(new Error(`${name} cannot be loaded: ${messageOf(error)}`)));

async function read({ file, source, modules, attributes }: Request): Promise<unknown> {
  const loaded = await Promise.all(modules.map(load));
  const lacks = (index: number, what: string) => new Error(`${modules[index]} exports no ${what}.`);
  if (isMarkdown(file)) {
    const plugins = loaded.map(({ default: plugin }, index) => {
      if (!plugin) throw lacks(index, 'plugin as its default');
      return plugin as Pluggable;
    });
    return (await import('../markdown/read-markdown.ts')).readMarkdown(file, source, plugins);
  }
  const extensions = loaded.map((module, index) => {
    const register = module.register ?? (module.default as Module | undefined)?.register ?? module.default;
    if (typeof register !== 'function') throw lacks(index, '`register` function');
    return register as Extension;
  });
  return (await import('../asciidoc/read-asciidoc.ts')).readAsciidoc({ root }, file, source, attributes, extensions);
}

for await (const line of createInterface({ input: process.stdin })) {
  const reply: Reply = await read(JSON.parse(line) as Request).then(
    (reading) => ({ ticket: TICKET, reading }),
    (error: unknown) => ({
      ticket: TICKET,
      ...(error instanceof Refusal ? { refusal: error.diagnostics } : { failure: messageOf(error) }),
    }),
  );
  process.stdout.write(`\n${REPLY}${JSON.stringify(reply)}\n`);
}
