import { expect, test } from 'vitest';
import { specProject } from '../../../tooling/testing/documents.ts';

const PAGE = [
  '---\nparameters:\n  lock: "Selection: at once; after {{wait}}"\n  wait: a duration\n---',
  'r[door]\nIt MUST lock {{lock}}. It MUST print {{other}}.',
].join('\n\n');

function load(params, file = 'a.md', text = PAGE) {
  const kiln = { folder: 'kiln', spec: ['*'], conventions: [], params };
  return specProject({ [`kiln/${file}`]: text }).loadWith({ standards: { kiln } });
}

test.each([
  [undefined, '[Selection: at once; after [a duration]]', ['lock']],
  [{ lock: ' ', wait: '5 s' }, '[Selection: at once; after 5 s]', ['lock']],
  [{ lock: 'after {{wait}}' }, 'after [a duration]', ['wait']],
  [{ lock: ['at once', 'on a fault'] }, 'at once, on a fault', undefined],
  [{ lock: 0 }, '0', undefined],
])('with %j it locks %s', async (params, shown, blanks) => {
  const { requirements, faults } = await load(params);
  expect(requirements[0].clauses).toEqual([`It MUST lock ${shown}.`, 'It MUST print {{other}}.']);
  expect(requirements[0].blanks).toEqual(blanks);
  expect(faults).toEqual([]);
});

test('a value stays text', async () => {
  const { ids, html } = await load({ lock: '<b>now</b>\n\nr[extra]\nIt MUST *go*.' });
  expect(ids).toEqual(['kiln:door']);
  expect(html()).toContain('&#x3C;b>now');
});

test('AsciiDoc has parameters too, also in a title, and a name that no text uses is a warning', async () => {
  const text = '[requirement,id=age]\n.After {{days}} days\nIt MUST expire in {{days}} days.';
  const { requirements, diagnostics } = await load({ days: 30, dais: 1 }, 'a.adoc', text);
  expect(requirements).toMatchObject([{ title: 'After 30 days', text: 'It MUST expire in 30 days.' }]);
  expect(diagnostics).toMatchObject([{ code: 'unknown-param', hint: 'Did you mean "days"?' }]);
});
