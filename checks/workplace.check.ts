import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { check, type CheckContext } from 'upheld';
import {
  type CodeLens,
  createProtocolConnection,
  type PublishDiagnosticsParams,
  type WorkspaceEdit,
} from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { acceptedFixture, covering, fixture } from './fixture.ts';

/** The check reads its file past the evidence API, and does not end while that says "wait". */
const LAMP = {
  'spec/lamp.md': 'r[lamp.on]\nThe lamp MUST be on.\n',
  'checks/lamp.check.ts': `import { readFileSync } from 'node:fs';
    import { check } from 'upheld';
    check('lamp.on', 'is on', async (t) => {
      const state = readFileSync('lamp.txt', 'utf8');
      if (state === 'wait') await new Promise((end) => setTimeout(end, 25_000));
      t.expect(state).toBe('on');
    });`,
  'lamp.txt': 'on',
};

const statusIn = (html: string) => /data-status="(\w+)"/.exec(html)?.[1];
const cacheIn = (t: CheckContext) => ({ XDG_CACHE_HOME: path.join(t.scratch, 'cache') });

async function withServer(
  t: CheckContext,
  cwd: string,
  args: string[],
  use: (server: ChildProcessWithoutNullStreams) => Promise<void>,
) {
  const server = spawn(process.execPath, [path.resolve('lib/cli/main.js'), ...args], {
    cwd,
    env: { ...process.env, ...cacheIn(t) },
  });
  const ended = once(server, 'close');
  await use(server).finally(() => (server.kill(), ended));
}

async function editorOf({ stdout, stdin }: ChildProcessWithoutNullStreams, root: string) {
  const connection = createProtocolConnection(stdout, stdin);
  connection.listen();
  await connection.sendRequest('initialize', { processId: null, rootUri: null, capabilities: {} });
  return { connection, uri: pathToFileURL(path.join(root, 'spec/lamp.md')).href };
}

check(
  'workplace.dev',
  'a file that no receipt names changes',
  { ...covering(), needs: ['exec', 'loopback'] },
  async (t) => {
    const { root, write, json } = fixture(t, LAMP);
    await withServer(t, root, ['dev', '--port', '0', '--json'], async ({ stdout }) => {
      const { url } = JSON.parse(String(await once(stdout, 'data'))) as { url: string };
      async function shownOnceMarked(wanted: boolean) {
        for (let tries = 0; ; tries++, await sleep(100)) {
          const html = await (await fetch(`${url}spec/lamp/`)).text();
          const isMarked = /<p id="upheld-checking"(?![^>]*hidden)/.test(html);
          if (isMarked === wanted || tries > 200) return [statusIn(html), isMarked];
        }
      }
      write({ 'lamp.txt': 'wait' });
      t.expect(await shownOnceMarked(true), 'while it runs').toEqual(['pass', true]);
      write({ 'lamp.txt': 'off' });
      t.expect(await shownOnceMarked(false), 'afterwards').toEqual(['gap', false]);
      t.expect((await json('check')).requirement('lamp.on')?.status, 'by check').toBe('gap');
    });
  },
);

check('workplace.refused-build', 'the report to render is absent', covering(), async (t) => {
  const { upheld, read } = fixture(t, LAMP);
  await upheld('build');
  t.expect(statusIn(read('dist/spec/lamp/index.html')), 'status before').toBe('pass');
  t.expect((await upheld('build', '--report', 'absent.json')).exitCode, 'exit code').toBe(2);
  await t.each('file', ['index.html', 'badges/gate.svg', 'badges/status.svg', 'report.json'], (file) => {
    t.expect(/[" ]invalid["<]/.test(read(`dist/${file}`)), 'says invalid').toBe(true);
  });
  t.expect(statusIn(read('dist/spec/lamp/index.html')), 'status after').toBeUndefined();
});

check('workplace.components', 'a page of the team shows a pass', covering(), async (t) => {
  const { root, read } = fixture(t, {
    ...LAMP,
    'src/pages/index.astro': `---\nimport Status from 'upheld/astro/Status.astro';\n---\n<Status id="lamp.on" />`,
    'astro.config.mjs': `import upheld from 'upheld/astro';\nexport default { integrations: [upheld({ prefix: 'status' })] };`,
  });
  mkdirSync(path.join(root, 'node_modules'));
  symlinkSync(path.resolve('.'), path.join(root, 'node_modules/upheld'));
  symlinkSync(path.resolve('node_modules/astro'), path.join(root, 'node_modules/astro'));
  const [node, astro] = [path.resolve('node_modules/.bin/node'), path.resolve('node_modules/.bin/astro')];
  const { exitCode } = await t.run(node, [astro, 'build'], {
    cwd: root,
    env: { ...cacheIn(t), ASTRO_TELEMETRY_DISABLED: '1' },
  });
  t.expect(exitCode, 'exit code').toBe(0);
  const page = read('dist/index.html');
  t.expect([statusIn(page), /<a [^>]*href="(.*?)"/.exec(page)?.[1]], 'status and link').toEqual([
    'pass',
    '/status/spec/lamp/#lamp.on',
  ]);
});

check('workplace.editor', 'a misspelt link is typed after a run', covering(), async (t) => {
  const { root } = fixture(t, LAMP);
  await withServer(t, root, ['lsp'], async (server) => {
    const { connection, uri } = await editorOf(server, root);
    const status = async () =>
      (await connection.sendRequest<CodeLens[]>('textDocument/codeLens', { textDocument: { uri } }))[0]?.command?.title;
    await connection.sendRequest('workspace/executeCommand', { command: 'upheld.runChecks' });
    t.expect(await status(), 'after the run').toBe('pass');

    const text = `${LAMP['spec/lamp.md']}\nSee [it](#lamp.no).`;
    const published = new Promise<PublishDiagnosticsParams>((resolve) =>
      connection.onNotification('textDocument/publishDiagnostics', (params) => {
        if (params.version === 1) resolve(params);
      }),
    );
    await connection.sendNotification('textDocument/didOpen', {
      textDocument: { uri, version: 1, languageId: '', text },
    });
    const marked = (await published).diagnostics.map(({ range }) =>
      TextDocument.create(uri, '', 1, text).getText(range),
    );
    t.expect(marked, 'what is underlined').toEqual(['lamp.no']);
    t.expect(await status(), 'after the edit').toBe('out of date (was pass)');
  });
});

check('workplace.rename', 'the edits of a rename are saved', covering(), async (t) => {
  const { root, read, write, json } = await acceptedFixture(t, LAMP);
  await withServer(t, root, ['lsp'], async (server) => {
    const { connection, uri } = await editorOf(server, root);
    const request = { textDocument: { uri }, position: { line: 0, character: 3 }, newName: 'lamp.lit' };
    const { changes = {} } = await connection.sendRequest<WorkspaceEdit>('textDocument/rename', request);
    for (const [edited, edits] of Object.entries(changes)) {
      const file = edited.slice(pathToFileURL(root).href.length + 1);
      write({ [file]: TextDocument.applyEdits(TextDocument.create(edited, '', 0, read(file)), edits) });
    }
  });
  const { exitCode, requirement } = await json('check');
  t.expect([exitCode, requirement('lamp.lit')?.status], 'exit code and status').toEqual([0, 'pass']);
});

check('workplace.agent', 'each tool is called on a failing project', covering(), async (t) => {
  const { root, commit, git } = fixture(t, { ...LAMP, 'lamp.txt': 'off' });
  await commit();
  await withServer(t, root, ['mcp'], async ({ stdin, stdout }) => {
    const lines = createInterface(stdout);
    async function ask(method: string, params: object) {
      stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method, params })}\n`);
      return JSON.parse(String(await once(lines, 'line'))).result;
    }
    await ask('initialize', {
      protocolVersion: '2025-06-18',
      capabilities: {},
      clientInfo: { name: 'check', version: '1' },
    });
    await t.each('tool', (await ask('tools/list', {})).tools, async ({ name, inputSchema }) => {
      const input = inputSchema.required?.includes('id') ? { id: 'lamp.on' } : {};
      const { isError, structuredContent } = await ask('tools/call', { name, arguments: input });
      t.expect(isError, 'is refused').toBe(false);
      if (name === 'run_checks')
        t.expect(structuredContent.items[0], 'the first item').toMatchObject({ id: 'lamp.on', status: 'gap' });
    });
  });
  t.expect((await git('status', '--porcelain')).stdout, 'what git lists').toBe('');
});
