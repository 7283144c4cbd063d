import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { strToU8, zipSync } from 'fflate';
import type { GeneratedDocument, GeneratedRequirement, Reference } from './spec.ts';

/** Paths and their contents. The first is a spec document, which the benchmark edits. */
export type Files = [file: string, content: string | Uint8Array][];

export const FORMATS = ['md', 'adoc'] as const;
export type Format = (typeof FORMATS)[number];

export function writeFiles(folder: string, files: Files): void {
  for (const [file, content] of files) {
    mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    writeFileSync(path.join(folder, file), content);
  }
}

type Link = (reference: Reference) => string;

const body = ({ prose, references }: GeneratedRequirement, link: Link) =>
  `${prose} See ${references.map(link).join(' and ')}.`;

const asciidoc = ({ title, requirements }: GeneratedDocument, link: Link) =>
  [
    `= ${title}\n`,
    ...requirements.map(
      (each) => `[role="requirement", id="${each.id}"]\n.${each.title}\n--\n${body(each, link)}\n--\n`,
    ),
  ].join('\n');

const markdown = ({ title, requirements }: GeneratedDocument) =>
  [
    `# ${title}\n`,
    ...requirements.map(
      (each) => `:::requirement[${each.title}]{id="${each.id}"}\n${body(each, ({ id }) => `[${id}](#${id})`)}\n:::\n`,
    ),
  ].join('\n');

const HELPER = `import type { Evidence } from 'upheld';

export async function isEnabled(evidence: Evidence, file: string, id: string): Promise<boolean> {
  const settings = await evidence.json(file);
  return settings[id].enabled;
}
`;

function checkFiles({ name, requirements }: GeneratedDocument, withHelper: boolean): Files {
  const file = `evidence/${name}.json`;
  const value = (id: string) =>
    withHelper ? `await isEnabled(evidence, '${file}', '${id}')` : `(await evidence.json('${file}'))['${id}'].enabled`;
  const imports = `import { check } from 'upheld';\n${withHelper ? "import { isEnabled } from './settings.ts';\n" : ''}`;
  const checks = requirements.map(
    ({ id }) => `check('${id}', 'is enabled', async ({ evidence, expect }) => {
  expect(${value(id)}, 'enabled').toBe(true);
});
`,
  );
  const settings = Object.fromEntries(requirements.map(({ id }) => [id, { enabled: true }]));
  return [
    [`checks/${name}.check.ts`, [imports, ...checks].join('\n')],
    [file, JSON.stringify(settings, null, 2)],
  ];
}

export const upheldProject = (
  spec: GeneratedDocument[],
  format: Format,
  withChecks: boolean,
  withHelper = true,
): Files => [
  ...spec.map((document): Files[number] => [
    `spec/${document.name}.${format}`,
    format === 'md' ? markdown(document) : asciidoc(document, ({ id }) => `<<${id}>>`),
  ]),
  ...(withChecks ? spec.flatMap((document) => checkFiles(document, withHelper)) : []),
  ...(withChecks && withHelper ? [['checks/settings.ts', HELPER] as Files[number]] : []),
];

const ANTORA_LAYOUT = '<!doctype html><title>{{page.title}}</title><h1>{{{page.title}}}</h1>{{{page.contents}}}';

const ANTORA_PLAYBOOK = `site: { title: Benchmark }
content:
  sources: [{ url: ., branches: HEAD }]
ui:
  bundle: { url: ./ui.zip }
output: { dir: ./dist }
runtime:
  cache_dir: ./.cache
  log: { failure_level: warn }
`;

/** A bare theme, with no navigation and no search. */
export const antoraProject = (spec: GeneratedDocument[]): Files => [
  ...spec.map((document): Files[number] => [
    `modules/ROOT/pages/${document.name}.adoc`,
    asciidoc(document, ({ id, document }) => `xref:${document}.adoc#${id}[${id}]`),
  ]),
  ['antora.yml', 'name: spec\nversion: ~\n'],
  ['playbook.yml', ANTORA_PLAYBOOK],
  ['ui.zip', zipSync({ 'layouts/default.hbs': strToU8(ANTORA_LAYOUT) })],
];

const STARLIGHT_CONFIG = `import starlight from '@astrojs/starlight';

export default { cacheDir: './.cache', vite: { cacheDir: './.cache/vite' }, integrations: [starlight({ title: 'Benchmark' })] };
`;

const STARLIGHT_CONTENT = `import { docsLoader } from '@astrojs/starlight/loaders';
import { docsSchema } from '@astrojs/starlight/schema';
import { defineCollection } from 'astro:content';

export const collections = { docs: defineCollection({ loader: docsLoader(), schema: docsSchema() }) };
`;

/** Starlight as it comes, with its sidebar and search. */
export function starlightProject(spec: GeneratedDocument[]): Files {
  const link: Link = ({ id, document }) => `[${id}](../${document}/#${id})`;
  const section = (each: GeneratedRequirement) => `## ${each.title}\n\n<a id="${each.id}"></a>${body(each, link)}\n`;
  return [
    ...spec.map(({ name, title, requirements }): Files[number] => [
      `src/content/docs/${name}.md`,
      [`---\ntitle: ${title}\n---\n`, ...requirements.map(section)].join('\n'),
    ]),
    ['astro.config.mjs', STARLIGHT_CONFIG],
    ['src/content.config.ts', STARLIGHT_CONTENT],
    ['package.json', '{ "type": "module", "dependencies": { "@astrojs/starlight": "*", "astro": "*" } }'],
  ];
}
