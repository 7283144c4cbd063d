import { hasEntry, readProjectText } from '../../platform/project-files.ts';
import { CONFIG_FILE, type Config, defaultConfig } from '../../model/config.ts';
import { type Diagnostic, diagnosticsOf, problem } from '../../model/diagnostic.ts';
import type { WrittenConfig } from './parse-config.ts';

export const LARGEST_CONFIG = 2 ** 20;
const MISNAMED = ['upheld.yml', '.upheld.yaml', '.upheld.yml', 'upheld.json', 'upheld.yaml.txt'];

export interface LoadedConfig {
  config: Config;
  /** Without the defaults. Absent when there is no config, or it cannot be read. */
  written?: WrittenConfig;
  diagnostics: Diagnostic[];
}

function withDefaults({ sandbox, site, decisions = [], standards = {}, ...written }: WrittenConfig): Config {
  const defaults = defaultConfig();
  return {
    ...defaults,
    ...written,
    decisions: decisions.map((decision) => ({ title: decision.id, atLeast: 'pass', enforce: false, ...decision })),
    standards: Object.fromEntries(
      Object.entries(standards).map(([name, standard]) => [
        name,
        { folder: `standards/${name}`, spec: ['**/*.{adoc,asciidoc,md,markdown}'], conventions: [], ...standard },
      ]),
    ),
    sandbox: { ...defaults.sandbox, ...sandbox },
    site: { ...defaults.site, ...site },
  };
}

/** A faulty setting is reported and left at its default, so that the same run can find the other faults. */
export async function loadConfig(root: string): Promise<LoadedConfig> {
  const exists = (file: string) => hasEntry(root, file);
  if (!exists(CONFIG_FILE)) {
    const diagnostics = MISNAMED.filter(exists).map((file) =>
      problem('config', `${file} is ignored.`, `Name it ${CONFIG_FILE}.`, { file, line: 1 }),
    );
    return { config: defaultConfig(), diagnostics };
  }
  try {
    const { parseConfig } = await import('./parse-config.ts');
    const { written, diagnostics } = parseConfig(readProjectText(root, CONFIG_FILE, LARGEST_CONFIG));
    return { config: withDefaults(written), written, diagnostics };
  } catch (error) {
    return { config: defaultConfig(), diagnostics: diagnosticsOf(error) };
  }
}
