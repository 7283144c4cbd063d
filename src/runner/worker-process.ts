import { randomUUID } from 'node:crypto';
import type { Need } from '../model/check.ts';
import { problem, Refusal } from '../model/diagnostic.ts';
import {
  type DeclaredCheck,
  DEFAULT_TIMEOUT_MS,
  emptyObservation,
  type Finished,
  type RunVariant,
  type WorkerReply,
  type WorkerRequest,
  type WorkerSetup,
} from '../model/worker-protocol.ts';
import type { Sandbox, SandboxProcess } from '../sandbox/sandbox.ts';

const START_TIMEOUT_MS = 120_000;
const LONGEST_REPLY = 64 * 2 ** 20;

export type WorkerSettings = Omit<WorkerSetup, 'token' | 'view'>;
export type LoadReply = Extract<WorkerReply, { type: 'loaded' | 'load-failed' }>;
type Answer = WorkerReply | { type: 'died'; how: string };

/** The host's end of one worker. It asks one thing at a time, and owns the clock, which check code cannot stop. */
export class WorkerProcess {
  /** The file whose checks it can run. */
  loaded: { file: string; checks: DeclaredCheck[]; spent: boolean } | undefined;
  /** False once it has died, or something was left running in it. */
  usable = true;

  private readonly process: SandboxProcess;
  private readonly token = randomUUID();
  private failing: Extract<WorkerReply, { type: 'failing' }> | undefined;
  private answer: ((answer: Answer) => void) | undefined;
  private death: string | undefined;
  private stderr = '';

  static async start(sandbox: Sandbox, needs: Need[], settings: WorkerSettings): Promise<WorkerProcess> {
    const worker = new WorkerProcess(await sandbox.start('worker.mjs', needs));
    const setup = { ...settings, token: worker.token, view: worker.process.view };
    const answer = await worker.ask({ type: 'setup', setup }, START_TIMEOUT_MS);
    if (answer.type !== 'died') return worker;
    await worker.stop();
    const message = `A worker did not start in the ${sandbox.info.backend} sandbox. ${answer.how} ${worker.stderr}`;
    throw new Refusal(problem('worker-start', message.trim(), 'Run `upheld preflight` to see what is denied.'));
  }

  private constructor(process: SandboxProcess) {
    this.process = process;
    let pending = '';
    process.stdout.setEncoding('utf8').on('data', (text: string) => {
      const lines = text.split('\n');
      lines[0] = pending + lines[0];
      pending = lines.pop() ?? '';
      if (pending.length > LONGEST_REPLY) pending = '';
      for (const line of lines) if (line.startsWith(this.token)) this.receive(line.slice(this.token.length));
    });
    process.stderr.setEncoding('utf8').on('data', (text: string) => (this.stderr = (this.stderr + text).slice(-4000)));
    // A write to a worker that has died is reported through `ended`.
    process.stdin.on('error', () => undefined);
    void process.ended.then((how) =>
      this.die(/heap out of memory/.test(this.stderr) ? 'It ran out of memory.' : `It ended its process (${how}).`),
    );
  }

  async load(file: string): Promise<LoadReply> {
    const answer = await this.ask({ type: 'load', file }, DEFAULT_TIMEOUT_MS);
    if (answer.type === 'loaded') {
      this.loaded = { file, checks: answer.checks, spent: answer.spent };
      return answer;
    }
    this.usable = false;
    return answer.type === 'load-failed' ? answer : { type: 'load-failed', message: this.death ?? '', file };
  }

  async run(index: number, timeout: number, variant: RunVariant): Promise<Finished> {
    const answer = await this.ask({ type: 'run', index, variant }, timeout);
    const { failing } = this;
    this.failing = undefined;
    if (answer.type === 'finished') {
      if (answer.spent) this.usable = false;
      return answer;
    }
    this.usable = false;
    const assertions = failing ? [failing.assertion] : [];
    const error = { message: this.death ?? 'The worker answered out of turn.' };
    return { observation: { ...emptyObservation(), assertions, error }, secrets: failing?.secrets ?? [] };
  }

  stop(): Promise<void> {
    this.usable = false;
    return this.process.stop();
  }

  private ask(request: WorkerRequest, timeout: number): Promise<Answer> {
    if (this.death) return Promise.resolve({ type: 'died', how: this.death });
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.die(`It timed out after ${timeout} ms.`), timeout);
      this.answer = (answer) => {
        clearTimeout(timer);
        this.answer = undefined;
        resolve(answer);
      };
      this.process.stdin.write(`${JSON.stringify(request)}\n`);
    });
  }

  private receive(json: string): void {
    let reply: WorkerReply;
    try {
      reply = JSON.parse(json) as WorkerReply;
    } catch {
      return this.die('Its output garbled its own result.');
    }
    if (reply.type === 'failing') this.failing = reply;
    else this.answer?.(reply);
  }

  private die(how: string): void {
    this.usable = false;
    this.death ??= how;
    this.answer?.({ type: 'died', how: this.death });
  }
}
