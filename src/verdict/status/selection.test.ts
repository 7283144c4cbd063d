import { expect, test } from 'vitest';
import { defaultConfig } from '../../model/config.ts';
import { idOfPermalinkFolder } from '../../model/permalink.ts';
import { accepted, requirement, result } from '../../tooling/testing/cases.ts';
import { annotate } from '../../inputs/snapshot/annotate.ts';
import { withPermalinks } from '../../inputs/snapshot/permalinks.ts';
import { scopeOf } from './selection.ts';
import { configProblems, filterProblems } from '../selector-faults.ts';

const requirements = [
  requirement('std:1.1', { tags: ['level-1'], owner: 'web team', file: 'standards/std/a b.md' }),
  requirement('std:1.2', { tags: ['level-2'], level: 'may' }),
  requirement('a'),
];
const known = { requirements, baseline: accepted({ results: [result('pass')] }), config: defaultConfig() };

test.each([
  [['std:* tag=level-1'], ['std:1.1']],
  [['std:*', '!tag=level-1'], ['std:1.2']],
  [['!std:*'], ['a']],
  [
    ['owner="web team"', 'level=may'],
    ['std:1.1', 'std:1.2'],
  ],
  [['file="standards/**/{a b,c}.md"'], ['std:1.1']],
  [['level=must status=gap'], ['std:1.1']],
  [['status=pass'], ['a']],
  [['status=partial', '!nothing'], []],
])('%j selects %j', (filters, ids) => {
  expect([requirements.map(({ id }) => id).filter(scopeOf(filters, known)), filterProblems(filters, known)]).toEqual([
    ids,
    [],
  ]);
});

test.each([
  ['tags=level-1', 'bad-selector', '"tag"'],
  ['level=mast', 'bad-selector', '"must"'],
  ['tag=levl-1', 'no-match', '"level-1"'],
  ['a tag=level-1', 'no-match', 'no requirement has them all'],
  ['status=pass', 'bad-selector', 'Select by ID'],
])('%s in config names its line and the nearest', (selector, code, hint) => {
  const config = {
    ...defaultConfig(),
    notApplicable: [{ match: [selector], targets: ['wob'], line: 7 }],
    targets: { web: {} },
  };
  expect(configProblems(config, requirements, { requirements, config })).toMatchObject([
    { code, line: 7, hint: expect.stringContaining(hint) },
    { code: 'unknown-target', line: 7, hint: expect.stringContaining('"web"') },
  ]);
});

test('annotate matches what the spec says; a later entry wins, and lists add up', () => {
  const entries = [
    { match: ['std:*'], owner: 'first', tags: ['new'] },
    { match: ['tag=new'], owner: 'never' },
    { match: ['owner="web team"'], owner: 'last' },
    { match: ['a'], targets: ['web'], gap: 'Later' },
  ];
  const { requirements: all, byTarget } = annotate(requirements, {
    annotate: entries,
    targets: { web: {}, server: {} },
  });
  expect(all).toMatchObject([
    { owner: 'last', tags: ['level-1', 'new'], annotated: ['owner', 'tags'] },
    { owner: 'first' },
    requirements[2],
  ]);
  expect([all[2].gap, byTarget.web[2].gap, byTarget.server]).toEqual([undefined, 'Later', undefined]);
});

test('IDs that differ only in case share no folder, and each keeps its own', () => {
  const folders = (ids, baseline) =>
    withPermalinks(
      ids.map((id) => requirement(id)),
      baseline,
    );
  const all = folders(['AB', 'Ab', 'ab'], accepted({ requirements: [requirement('ab')] }));
  expect(all.map(({ permalinkFolder }) => permalinkFolder)).toEqual(['~41~42', '~41b', undefined]);
  expect(idOfPermalinkFolder('~41b')).toBe('Ab');
  expect(folders(['Ab'], accepted({ requirements: all }))[0].permalinkFolder).toBe('~41b');
});
