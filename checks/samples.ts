export const requirement = (id: string, text = 'It MUST work.', attributes = '') =>
  `:::requirement{id="${id}" ${attributes}}\n${text}\n:::\n\n`;

export const checkFile = (...checks: string[]) => ["import { check } from 'upheld';", ...checks].join('\n');

/** The source of a check whose body has the context as `t`. */
export const checkOf = (id: string, body: string, options = '{}') =>
  `check('${id}', 'holds', ${options}, async (t) => { ${body} });`;

/** The source of a check that passes while its ID is true in state.json. */
export const stateCheck = (id: string, options?: string) =>
  checkOf(id, `t.expect((await t.evidence.json('state.json')).${id}).toBe(true);`, options);

/** The files of a project in which each ID has one passing check. */
export const passing = (...ids: string[]) => ({
  'spec/main.md': ids.map((id) => requirement(id)).join(''),
  ...Object.fromEntries(ids.map((id) => [`checks/${id}.check.ts`, checkFile(stateCheck(id))])),
  'state.json': Object.fromEntries(ids.map((id) => [id, true])),
});
