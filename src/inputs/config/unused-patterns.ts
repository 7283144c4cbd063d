import path from 'node:path';
import { CONFIG_FILE, type Config, defaultConfig } from '../../model/config.ts';
import { type Diagnostic, warning } from '../../model/diagnostic.ts';
import { isInstalled } from '../../model/standard.ts';
import { findFiles } from '../../platform/project-files.ts';

const KEYS = ['spec', 'docs', 'checks', 'proofs', 'sources'] as const;

/** A pattern that matches nothing is most often a slip, and what it meant goes unread. Test reports warn of their own. */
export function unusedPatterns(root: string, config: Config): Diagnostic[] {
  function unused(key: string, patterns: string[], line?: number, folder = '.'): Diagnostic[] {
    const isUsed = (pattern: string) =>
      findFiles(path.join(root, folder), [pattern.replace(/^!/, '')]).length > 0 || /^!.*node_modules/.test(pattern);
    return patterns.flatMap((pattern) => {
      const message = `"${pattern}" in \`${key}\` matches no file.`;
      const place = { file: CONFIG_FILE, line };
      return isUsed(pattern) ? [] : warning('unused-pattern', message, 'Correct it, or remove it.', place);
    });
  }
  const defaults = defaultConfig();
  const written = (key: (typeof KEYS)[number]) => config[key].filter((pattern) => !defaults[key].includes(pattern));
  const tracked = (patterns: string[] = []) => patterns.filter((pattern) => !isInstalled(pattern));
  return [
    ...KEYS.flatMap((key) => unused(key, written(key))),
    ...Object.entries(config.targets).flatMap(([name, { checks, line }]) =>
      unused(`targets.${name}.checks`, tracked(checks), line),
    ),
    ...Object.entries(config.standards).flatMap(([name, { spec, folder, line, brought }]) =>
      brought ? [] : unused(`standards.${name}.spec`, spec, line, folder),
    ),
  ];
}
