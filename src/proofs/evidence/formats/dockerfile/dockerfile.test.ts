import { expect, test } from 'vitest';
import { readOne } from '../../../../tooling/testing/placed.ts';

const read = (text) => readOne('dockerfile', text, { unresolved: 'keep' });
const lastOf = async (text) => (await read(`FROM base\n${text}`)).value.instructions.at(-1);

const STAGES = `# syntax=docker/dockerfile:1
ARG NODE=22
FROM node:\${NODE}-slim AS Build
ARG WHO=app
USER $WHO:staff
RUN --mount=type=bind,from=tools:1,target=/t set -eu; npm ci

from build
COPY --from=build --chown=$WHO /out /srv
COPY --from=host:5000/certs@sha256:ab12 /certs /certs
`;

test.each([STAGES, `\uFEFF${STAGES.replaceAll('\n', '\r\n')}`])(
  'a stage inherits from the one it builds on %#',
  async (text) => {
    const { stages, final, images, instructions } = (await read(text)).value;
    expect(stages).toMatchObject([
      { id: 'file build', name: 'build', from: 'node:22-slim', user: 'app:staff' },
      { id: 'file final stage', name: undefined, from: 'build', user: 'app:staff', setsUser: true },
    ]);
    expect(final.instructions[1]).toMatchObject({
      flags: { from: 'build', chown: 'app' },
      args: ['/out', '/srv'],
      line: 9,
    });
    expect(images).toMatchObject([
      { id: 'file build node', reference: 'node:22-slim', name: 'node', tag: '22-slim', digest: undefined },
      { name: 'tools', tag: '1' },
      { name: 'host:5000/certs', tag: undefined, digest: 'sha256:ab12' },
    ]);
    expect(instructions.map(({ id }) => id).slice(0, 6)).toEqual([
      'file ARG NODE',
      'file build FROM',
      'file build ARG WHO',
      'file build USER',
      'file build RUN npm',
      'file final stage FROM',
    ]);
  },
);

test.each([
  ['FROM a\nUSER app\nFROM b', { unresolved: '' }],
  ['FROM scratch', 'root'],
  ['FROM a\nUSER app\nRUN <<EOF\nUSER root\nEOF', 'app'],
  ['FROM a\nUSER root\nRUN echo \\\n# a comment\n\n  USER app', 'root'],
  ['FROM a\nUSER app\n# ends with \\\nUSER root', 'root'],
  ['# escape=`\nFROM a\nWORKDIR C:\\\nUSER `\n  app', 'app'],
  ['FROM a AS b\nUSER app\nONBUILD USER root\nFROM b', 'root'],
  ['ARG WHO=app\nFROM a\nUSER $WHO', { unresolved: '$WHO' }],
  ['ARG WHO=app\nFROM a\nARG WHO\nUSER "$WHO"', 'app'],
  ['FROM a\nARG WHO\nUSER $WHO', { unresolved: '$WHO' }],
  ['FROM a\nARG WHO\nUSER ${WHO:-app}', 'app'],
  ['FROM a\nUSER ${FROM_BASE:-app}', { unresolved: '${FROM_BASE:-app}' }],
  ['FROM a\nENV WHO=root\nARG WHO=app\nUSER $WHO', { unresolved: '$WHO' }],
  ['FROM a\nENV A=root\nENV A=app B=$A\nUSER $B', 'root'],
  ['FROM a\nUSER {{ user }}', { unresolved: '{{ user }}' }],
])('%j ends with the user %j', async (text, user) => expect((await read(text)).value.final.user).toEqual(user));

test.each([
  ['ENV A="x y" B=\'$z\' C=a\\ b', { variables: [{ value: 'x y' }, { value: '$z' }, { name: 'C', value: 'a b' }] }],
  ['ENV GREETING hello there', { variables: [{ name: 'GREETING', value: 'hello there' }] }],
  ['ARG TOKEN', { variables: [{ id: 'file final stage ARG TOKEN', name: 'TOKEN', value: undefined }] }],
  ['CMD ["node", "a b.js"]', { args: ['node', 'a b.js'], value: 'node a b.js' }],
  ['RUN [ -f $X ] && echo "<<A" $((1<<2))', { value: '[ -f $X ] && echo "<<A" $((1<<2))' }],
  ['RUN <<-"A" cat - <<B\n\tcurl x\n\tA\n# kept\nB', { value: '<<-"A" cat - <<B\ncurl x\n# kept' }],
  ['ADD --link $URL /a', { flags: { link: 'true' }, args: [{ unresolved: '$URL' }, '/a'], source: '--link $URL /a' }],
])('%j is read as Docker reads it', async (text, fields) => expect(await lastOf(text)).toMatchObject(fields));

test.each([
  ['FROM a\nFRMO b', 'FRMO is not an instruction', 2],
  ['FROM a\nRUN a \\\n b\nhunter2', 'the first word of this line is not an instruction', 4],
  ['FROM a\nRUN <<EOF\nUSER app', 'a heredoc is never closed', 2],
  ['RUN a\nFROM b', 'only ARG may come before FROM', 1],
  ['FROM a # pinned', 'FROM takes an image', 1],
  ['FROM a\nUSER', 'USER lacks an argument', 2],
  ['FROM a\nENV A="b', 'a closing " is missing', 2],
  ['FROM a\nENV A=1 B', 'NAME=value', 2],
  ['# nothing', 'it has no FROM', 1],
  [`FROM a\nENV A=ab\n${'ENV A=$A$A\n'.repeat(40)}`, 'over the limit', 18],
])('%j is refused', async (text, cause, line) => {
  expect(await read(text)).toEqual({ error: expect.stringContaining(cause), line });
});

test.each(['FROM a\n{% if debug %}\nUSER root\n{% endif %}', 'FROM {{ base }}'])(
  'the template %j is missing',
  async (text) => {
    expect(await read(text)).toEqual({ missing: ['the rendered text of the template in file'] });
  },
);

test('a user that the file does not set is missing once it is read', async () => {
  const { value, missing } = await readOne('dockerfile', 'FROM node:22');
  expect(value.final.from).toBe('node:22');
  expect(missing).toEqual([]);
  expect(value.final.user).toBe('');
  expect(missing).toEqual([expect.stringContaining('no USER sets it')]);
});

test('a value is at its instruction, and an absent key at its stage', async () => {
  const { lineOf } = await read(STAGES);
  expect(await lineOf('final/user')).toBe(5);
  expect(await lineOf('final/absent')).toBe(8);
  expect(await lineOf('images/0/digest')).toBe(3);
  expect(await lineOf('final/instructions/2/flags/absent')).toBe(10);
});
