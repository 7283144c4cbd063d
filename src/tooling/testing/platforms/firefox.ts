import { spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';

async function addressOf(firefox) {
  let printed = '';
  for await (const [chunk] of on(firefox.stderr, 'data', { close: ['end'] })) {
    printed += chunk;
    const address = /WebDriver BiDi listening on (ws:\S+)\s/.exec(printed)?.[1];
    if (address) return address;
  }
  throw new Error(`Firefox did not start: ${printed}`);
}

/** Drives Debian's Firefox over WebDriver BiDi. Playwright needs commands that an ESR release lacks. */
export async function launchFirefox(program) {
  const profile = mkdtempSync(path.join(os.tmpdir(), 'upheld-test-'));
  const firefox = spawn(program, ['--headless', '--remote-debugging-port=0', '--profile', profile], {
    env: { ...process.env, HOME: profile },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const socket = new WebSocket(`${await addressOf(firefox)}/session`);
  await once(socket, 'open');

  const waiting = [];
  const scriptErrors = [];
  socket.addEventListener('message', ({ data }) => {
    const { id, type, result, message, params } = JSON.parse(data);
    if (type === 'success') waiting[id].resolve(result);
    else if (type === 'error') waiting[id].reject(new Error(message));
    else if (params.type === 'javascript' && params.level === 'error') scriptErrors.push(params.text);
  });
  const send = (method, params) =>
    new Promise((resolve, reject) => {
      socket.send(JSON.stringify({ id: waiting.push({ resolve, reject }) - 1, method, params }));
    });

  await send('session.new', { capabilities: {} });
  await send('session.subscribe', { events: ['log.entryAdded'] });
  const { context } = await send('browsingContext.create', { type: 'tab' });
  const inTab = (method, params) => send(`browsingContext.${method}`, { context, ...params });
  return {
    scriptErrors,
    goto: (url) => inTab('navigate', { url, wait: 'complete' }),
    resize: (width, height) => inTab('setViewport', { viewport: { width, height } }),
    printOnA4: async () => Buffer.from((await inTab('print', { page: { width: 21, height: 29.7 } })).data, 'base64'),
    /** Runs a function in the page, and gives its result. */
    async evaluate(action) {
      const expression = `JSON.stringify((${action})() ?? null)`;
      const answer = await send('script.evaluate', { expression, target: { context }, awaitPromise: false });
      if (answer.exceptionDetails) throw new Error(answer.exceptionDetails.text);
      return JSON.parse(answer.result.value);
    },
    type(text) {
      const keys = [...text.replaceAll('\n', '\uE007')];
      const actions = keys.flatMap((value) => ['keyDown', 'keyUp'].map((type) => ({ type, value })));
      return send('input.performActions', { context, actions: [{ type: 'key', id: 'keyboard', actions }] });
    },
    async close() {
      await Promise.all([once(firefox, 'exit'), send('browser.close', {})]);
      rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
