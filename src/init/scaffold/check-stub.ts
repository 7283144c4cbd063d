import path from 'node:path';
import picomatch from 'picomatch';
import { permalinkFolder } from '../../model/permalink.ts';
import type { Requirement } from '../../model/requirement.ts';
import { takesIn } from './globs.ts';

/** A comment that no character of the text can end. */
function comment(text: string): string {
  const lines = text.replace(/[\s\p{Cc}]+/gu, ' ').match(/\S.{0,100}(?= |$)|\S+/g) ?? [];
  return lines.map((line) => `// ${line}\n`).join('');
}

/** A path for the requirement's check that the config's `checks` would find, if there is one. */
export function checkStubPath(id: string, patterns: string[]): string | undefined {
  const name = permalinkFolder(id.replace(/[:/]/g, '-'));
  return patterns
    .map((pattern) => {
      const ending = /\*([\w.-]+)$/.exec(pattern)?.[1] ?? '.check.ts';
      return path.posix.join(picomatch.scan(pattern, { unescape: true }).base, name + ending);
    })
    .find((file) => takesIn(patterns, file));
}

/** A check that quotes the requirement and stays `missing` until someone writes it. */
export function checkStub({ id, title, text, clauses, file }: Requirement): string {
  const unproven = clauses.length ? clauses : [`proof of ${id}`];
  return `import { check } from 'upheld';

${comment(`${title || id} (${file})`)}//
${comment(text)}check('${id}', 'holds as written', async ({ missing }) => {
  // Take \`evidence\` and \`expect\` too, and replace each missing() with assertions that prove it:
  //   const config = await evidence.json('config.json');
  //   expect(config.enabled, 'enabled').toBe(true);
${unproven.map((clause) => `  missing(${JSON.stringify(clause)});\n`).join('')}});
`;
}
