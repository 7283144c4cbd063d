import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import { type Diagnostic, problem, Refusal, warning } from '../../../model/diagnostic.ts';
import { LIMITS } from '../limits.ts';
import { TICKET } from '../marker.ts';
import { type Reply, REPLY, type Request } from './protocol.ts';

/** Starts a program of the runtime in the sandbox, with no needs. */
export type StartProgram = (name: string) => Promise<{
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  ended: Promise<string>;
  stop(): Promise<void>;
}>;

const MOST_OUTPUT = 256 * 2 ** 20;
const HINT =
  'Extensions run in the sandbox: they can read the project, but not write it, start programs or use the network.';

const isOutside = (file: unknown) =>
  typeof file !== 'string' || /^(?:[a-z]:)?[/\\]|(?:^|[/\\])\.\.(?:[/\\]|$)/i.test(file);

const asDiagnostics = (given: Diagnostic[]): Diagnostic[] =>
  given.map(({ severity, code, message, hint, file, line }) =>
    (severity === 'warning' ? warning : problem)(String(code), String(message), String(hint), { file, line }),
  );

/** What comes back is the work of the project's code: it may name no file outside, and hold no sign of a slot. */
function vetted(this: object, key: string, value: unknown): unknown {
  if (typeof value === 'string') {
    if ((key === 'file' ? 'line' in this : key === 'folder' && 'name' in this) && isOutside(value))
      throw new Error(`it names ${value}, outside the project`);
    return value.replaceAll('\0', '\uFFFD');
  }
  if (key === 'line' && 'file' in this && typeof value !== 'number')
    throw new Error('it gave a line that is no number');
  if (key === 'sources' && value) return Object.fromEntries(Object.entries(value).filter(([file]) => !isOutside(file)));
  return (key === 'diagnostics' || key === 'faults' || key === 'refusal') && Array.isArray(value)
    ? asDiagnostics(value as Diagnostic[])
    : value;
}

async function open(start: StartProgram) {
  const program = await start('documents.mjs');
  const state = { said: '', output: 0 };
  program.stdin.on('error', () => undefined);
  program.stderr.on('data', (chunk) => (state.said = (state.said + String(chunk)).slice(-500)));
  program.stdout.on('data', ({ length }: Buffer) => (state.output += length) > MOST_OUTPUT && void program.stop());
  return { program, state, lines: createInterface({ input: program.stdout })[Symbol.asyncIterator]() };
}

/** Parses documents with the project's extensions, one at a time. */
export class SandboxedParser {
  readonly #start: StartProgram;
  #session: ReturnType<typeof open> | undefined;
  /** Once it has hung or died, the other documents do not wait for the same. */
  #fault: Refusal | undefined;

  constructor(start: StartProgram) {
    this.#start = start;
  }

  async read<Reading>(request: Request): Promise<Reading> {
    if (this.#fault) throw this.#fault;
    const { program, state, lines } = await (this.#session ??= open(this.#start));
    const failed = (why: string) =>
      new Refusal(
        problem('extension-failed', `An extension failed on ${request.file}: ${why}`, HINT, { file: request.file }),
      );
    state.output = 0;
    program.stdin.write(`${JSON.stringify(request)}\n`);
    const timer = setTimeout(() => {
      this.#fault = failed(`it is over the limit of ${LIMITS.extensionSeconds} seconds.`);
      void program.stop();
    }, LIMITS.extensionSeconds * 1000);
    let next;
    do next = await lines.next();
    while (!next.done && !next.value.startsWith(REPLY));
    clearTimeout(timer);
    if (next.done)
      throw (this.#fault ??= failed(`its process ended with ${await program.ended}. ${state.said.trim()}`));

    const json = next.value.slice(REPLY.length);
    const ticket = /^\{"ticket":"(m\w{16}-)"/.exec(json)?.[1] ?? TICKET;
    const reply = JSON.parse(json.replaceAll(ticket, TICKET), vetted) as Reply;
    if ('reading' in reply) return reply.reading as Reading;
    throw 'refusal' in reply ? new Refusal(...reply.refusal) : failed(reply.failure);
  }

  async close(): Promise<void> {
    await (await this.#session?.catch(() => undefined))?.program.stop();
  }
}
