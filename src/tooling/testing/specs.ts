/** Markdown for one requirement. `attributes` are written as in a spec: `gap="Not built"`. */
export const markdownRequirement = (id, text = 'It MUST work.', attributes = '') =>
  `:::requirement{id="${id}" ${attributes}}\n${text}\n:::\n\n`;

export const checkFile = (...checks) => `import { check } from 'upheld';\n${checks.join('\n')}\n`;

/** A check that passes while that key of state.json is true. */
export const stateCheck = (id, key = id) =>
  `check('${id}', 'is on', async (t) => { t.expect((await t.evidence.json('state.json'))['${key}'], '${key}').toBe(true); });`;

/** The files of a project in which each ID has one passing check. */
export const passingProject = (...ids) => ({
  'spec/main.md': ids.map((id) => markdownRequirement(id)).join(''),
  ...Object.fromEntries(ids.map((id) => [`checks/${id}.check.ts`, checkFile(stateCheck(id))])),
  'state.json': Object.fromEntries(ids.map((id) => [id, true])),
});
