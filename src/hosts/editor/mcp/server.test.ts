import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { cli, project } from '../../../tooling/testing/project.ts';
import { checkFile, markdownRequirement, passingProject, stateCheck } from '../../../tooling/testing/specs.ts';

async function agentIn(files) {
  const made = project(files);
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [cli, 'mcp'], cwd: made.root, env: made.env }),
  );
  onTestFinished(() => client.close());
  async function call(name, input = {}, options) {
    const result = await client.callTool({ name, arguments: input }, options);
    expect(Buffer.byteLength(JSON.stringify(result))).toBeLessThan(8000);
    return { ...result.structuredContent, isError: result.isError };
  }
  async function allPages(name, input) {
    const pages = [await call(name, input)];
    while (pages.at(-1).nextCursor) pages.push(await call(name, { ...input, cursor: pages.at(-1).nextCursor }));
    return pages;
  }
  return { ...made, client, call, allPages };
}

const ofKind = ({ items }, wanted) => items.filter(({ kind }) => kind === wanted);

test('an agent gets from "what is unproven?" to a pass, and sees that it softened a check', async () => {
  const { client, call, write, upheld, commit, git } = await agentIn({
    ...passingProject('a'),
    'spec/b.md': markdownRequirement('b', 'It MUST hum.', 'tags="new"'),
  });
  await upheld('accept');
  commit();
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name).sort()).toEqual([
    'draft_check',
    'explain_requirement',
    'list_requirements',
    'review_changes',
    'run_checks',
  ]);
  for (const select of [['tag=new'], ['status=gap']]) {
    expect((await call('list_requirements', { select })).items).toMatchObject([{ id: 'b', lastAccepted: 'gap' }]);
  }
  expect(await call('run_checks')).toMatchObject({
    gate: 'holds',
    items: [{ id: 'b', status: 'gap' }],
    next: expect.stringContaining('draft_check'),
  });
  const { file, items } = await call('draft_check', { id: 'b' });
  expect(git('status', '--porcelain')).toBe('');

  write({ [file]: items.map(({ text }) => text).join('') });
  expect(ofKind(await call('explain_requirement', { id: 'b' }), 'missing')).toMatchObject([{ what: 'It MUST hum.' }]);
  write({ [file]: checkFile(stateCheck('b')) });
  const failed = await call('explain_requirement', { id: 'b' });
  expect(ofKind(failed, 'failed-assertion')).toMatchObject([
    { expected: 'true', actual: 'undefined', at: `${file}:2` },
  ]);
  write({ 'state.json': { a: true, b: true } });
  expect(await call('run_checks', { select: ['b'] })).toMatchObject({
    gate: 'not-judged',
    summary: { pass: 1 },
    next: expect.stringContaining('review_changes'),
  });

  write({
    'state.json': { a: false, b: true },
    'checks/a.check.ts': checkFile(stateCheck('a').replace('toBe(true)', 'toBeDefined()')),
  });
  const review = await call('review_changes');
  expect(ofKind(review, 'finding')).toMatchObject([{ rule: 'check-softened', id: 'a' }]);
  expect(review.gate).toBe('fails');
});

test('long answers come in pages that lose nothing, and secrets stay redacted', async () => {
  const ids = Array.from({ length: 120 }, (_, index) => `r${index}`);
  const long = `It MUST ${'言"葉 '.repeat(900)}end.`;
  const { call, allPages } = await agentIn({
    'spec/a.md': [...ids.map((id) => markdownRequirement(id)), markdownRequirement('long', long)].join(''),
    'checks/a.check.ts': checkFile(
      `check('long', 'reads', async (t) => t.expect(await t.evidence.json('a.json')).toEqual({}));`,
    ),
    'upheld.yaml': 'redact: [password]',
    'a.json': { password: 'hunter2hunter2' },
  });
  const itemsOf = (pages) => pages.flatMap(({ items }) => items);
  expect(itemsOf(await allPages('list_requirements')).map(({ id }) => id)).toEqual([...ids, 'long']);
  const run = await allPages('run_checks');
  expect([run.length > 1, new Set(run.map(({ ranAt }) => ranAt)).size]).toEqual([true, 1]);
  expect(ofKind({ items: itemsOf(run) }, 'requirement').map(({ id }) => id)).toEqual(['long', ...ids]);
  const items = itemsOf(await allPages('explain_requirement', { id: 'long' }));
  expect(
    ofKind({ items }, 'text')
      .map(({ text }) => text)
      .join(''),
  ).toBe(long);
  expect(ofKind({ items }, 'failed-assertion')[0].actual).toContain('[redacted]');
  expect(JSON.stringify([run, items])).not.toContain('hunter2');
  expect(itemsOf(await allPages('draft_check', { id: 'long' })).at(-1).text).toMatch(/\}\);\n$/);
  expect((await call('run_checks', { cursor: 'gone:1' })).isError).toBe(true);
});

test('it outlives bad input, a broken config and a cancelled run, and cannot leave the sandbox', async () => {
  const { call, write, upheld } = await agentIn({
    ...passingProject('pay.card'),
    'checks/slow.check.ts': checkFile(
      `check('pay.card', 'waits', { timeout: 600_000 }, () => new Promise((end) => setTimeout(end, 600_000)));`,
    ),
  });
  const typo = await call('explain_requirement', { id: 'pay.crad' });
  expect(typo).toMatchObject({ isError: true, items: [{ code: 'unknown-id', hint: 'Did you mean "pay.card"?' }] });
  expect((await call('run_checks', { unsandboxed: true })).isError).toBe(true);
  expect((await upheld('mcp', '--unsandboxed')).exitCode).toBe(2);
  await expect(call('accept')).rejects.toThrow('accept');

  const cancel = new AbortController();
  const cancelled = call('run_checks', {}, { signal: cancel.signal });
  await call('list_requirements');
  cancel.abort();
  await expect(cancelled).rejects.toThrow();

  write({ 'upheld.yaml': 'titel: Wrong', 'checks/slow.check.ts': null });
  for (const name of ['list_requirements', 'run_checks', 'review_changes']) {
    expect(await call(name)).toMatchObject({
      isError: true,
      items: expect.arrayContaining([expect.objectContaining({ code: 'config' })]),
    });
  }
  write({ 'upheld.yaml': null });
  expect((await call('run_checks')).summary.pass).toBe(1);
});

test('it ends with its client, even in the middle of a run', async () => {
  const { root, env } = project({
    ...passingProject('a'),
    'checks/slow.check.ts': checkFile(
      `check('a', 'spins', { timeout: 600_000 }, () => new Promise((end) => setTimeout(end, 600_000)));`,
    ),
  });
  const child = spawn(process.execPath, [cli, 'mcp'], { cwd: root, env });
  onTestFinished(() => void child.kill());
  const send = (id, method, params) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`);
  send(1, 'initialize', {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'test', version: '1' },
  });
  await once(child.stdout, 'data');
  send(2, 'tools/call', { name: 'run_checks', arguments: {} });
  send(3, 'tools/call', { name: 'list_requirements', arguments: {} });
  await once(child.stdout, 'data');
  child.stdin.end();
  expect(await once(child, 'close')).toEqual([0, null]);
});

test('what does not apply is counted, and never said to pass', async () => {
  const { call } = await agentIn({
    ...passingProject('a', 'b'),
    'upheld.yaml': { approvers: ['ana'], notApplicable: [{ match: ['b'], by: 'ana', reason: 'No uploads' }] },
  });
  expect(await call('list_requirements')).toMatchObject({ excluded: 1, items: [{ id: 'a' }] });
  expect((await call('run_checks', { select: ['b'] })).next).toBe('None of these applies, so nothing was checked.');
});
