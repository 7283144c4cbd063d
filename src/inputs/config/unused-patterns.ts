import path from 'node:path';
import { CONFIG_FILE, type Config, defaultConfig } from '../../model/config.ts';
import { type Diagnostic, warning } from '../../model/diagnostic.ts';
import { isInstalled } from '../../model/standard.ts';
import { findFiles } from '../../platform/project-files.ts';

/** A pattern that matches nothing is most often a slip, and what it meant goes unread. Test reports warn of their own. */
export function unusedPatterns(root: string, config: Config): Diagnostic[] {
  const defaults = defaultConfig();
  const lists = [
    ...(['spec', 'docs', 'checks', 'proofs', 'sources'] as const).map((key) => ({
      key,
      folder: '.',
      line: undefined,
      patterns: config[key].filter((pattern) => !defaults[key].includes(pattern)),
    })),
    ...Object.entries(config.targets).map(([name, { checks = [], line }]) => ({
      key: `targets.${name}.checks`,
      folder: '.',
      line,
      patterns: checks.filter((pattern) => !isInstalled(pattern)),
    })),
    ...Object.entries(config.standards)
      .filter(([, { brought }]) => !brought)
      .map(([name, { spec, folder, line }]) => ({
        key: `standards.${name}.spec`,
        folder,
        line,
        patterns: spec,
      })),
  ];
  return lists.flatMap(({ key, folder, line, patterns }) =>
    patterns
      .filter(
        (pattern) =>
          findFiles(path.join(root, folder), [pattern.replace(/^!/, '')]).length === 0 &&
          !/^!.*node_modules/.test(pattern),
      )
      .map((pattern) =>
        warning('unused-pattern', `"${pattern}" in \`${key}\` matches no file.`, 'Correct it, or remove it.', {
          file: CONFIG_FILE,
          line,
        }),
      ),
  );
}
