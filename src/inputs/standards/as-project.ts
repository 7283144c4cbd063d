import { existsSync } from 'node:fs';
import path from 'node:path';
import { type Brought, CONFIG_FILE, defaultsOf, type Standard } from '../../model/config.ts';
import { Refusal } from '../../model/diagnostic.ts';
import { loadConfig } from '../config/load-config.ts';
import { proofDigest } from './proof-digest.ts';

/**
 * A standard as its own config in `home` describes it. `written` is what the project's entry spells out, which has the
 * last word. Throws a Refusal if that config is faulty.
 */
export async function asProject(entry: Standard, written: Partial<Standard>, home: string) {
  const own = await loadConfig(home);
  if (own.diagnostics.length > 0) {
    const inFolder = (file = CONFIG_FILE) => path.posix.join(entry.folder, file);
    throw new Refusal(...own.diagnostics.map((fault) => ({ ...fault, file: inFolder(fault.file) })));
  }
  const { spec, conventions, clauses, asciidoc, proofs } = own.config;
  const isProject = own.written !== undefined || existsSync(path.join(home, 'spec'));
  const checks = entry.checks === false ? [] : own.config.checks;
  const defaults = defaultsOf(own.config.params);
  const brought: Brought = { checks, proofs, defaults, standards: [], digest: proofDigest(home, { checks, proofs }) };
  // A fault in a convention is shown in the project's config, at the standard's entry.
  const atEntry = conventions.map((one) => (typeof one === 'string' ? one : { ...one, line: entry.line }));
  const standard = {
    ...entry,
    spec: written.spec ?? (isProject ? spec : entry.spec),
    conventions: written.conventions ?? atEntry,
    clauses: written.clauses ?? clauses,
    asciidoc: written.asciidoc ?? asciidoc,
    params: { ...defaults, ...entry.params },
    brought,
  } satisfies Standard;
  return { standard, own };
}
