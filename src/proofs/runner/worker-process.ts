import { randomUUID } from 'node:crypto';
import { problem, Refusal } from '../../model/diagnostic.ts';
import {
  type DeclaredCheck,
  DEFAULT_TIMEOUT_MS,
  emptyObservation,
  type Finished,
  type RunVariant,
  type WorkerReply,
  type WorkerRequest,
  type WorkerSetup,
} from '../../model/worker-protocol.ts';
import type { Sandbox, SandboxProcess } from '../sandbox/sandbox.ts';

const START_TIMEOUT_MS = 120_000;
const LONGEST_REPLY = 64 * 2 ** 20;

export type WorkerSettings = Omit<WorkerSetup, 'token' | 'view'>;
export type LoadReply = Extract<WorkerReply, { type: 'loaded' | 'load-failed' }>;
type Answer = WorkerReply | { type: 'died'; how: string };

/** The host's end of one worker. It owns the clock, which check code cannot stop. */
export class WorkerProcess {
  /** The checks that it can run. */
  loaded: { checks: DeclaredCheck[]; spent: boolean } | undefined;

  private readonly process: SandboxProcess;
  private readonly tracked: Sandbox['tracked'];
  private hasAskedTracked = false;
  private readonly token = randomUUID();
  private readonly replies: WorkerReply[] = [];
  private wake: (() => void) | undefined;
  private death: string | undefined;
  private stderr = '';
  private spoiled = false;

  constructor(process: SandboxProcess, tracked: Sandbox['tracked']) {
    this.process = process;
    this.tracked = tracked;
    let pending = '';
    process.stdout.setEncoding('utf8').on('data', (text: string) => {
      const lines = text.split('\n');
      lines[0] = pending + lines[0];
      pending = lines.pop() ?? '';
      if (pending.length > LONGEST_REPLY) pending = '';
      for (const line of lines) if (line.startsWith(this.token)) this.receive(line.slice(this.token.length));
    });
    process.stderr.setEncoding('utf8').on('data', (text: string) => (this.stderr = (this.stderr + text).slice(-4000)));
    void process.ended.then((how) =>
      this.die(/heap out of memory/.test(this.stderr) ? 'It ran out of memory.' : `It ended its process (${how}).`),
    );
  }

  /** False once it has died, or something was left running in it. */
  get usable(): boolean {
    return !this.spoiled && !this.death;
  }

  async setUp(settings: WorkerSettings, backend: string): Promise<void> {
    const setup = { ...settings, token: this.token, view: this.process.view };
    const answer = await this.ask({ type: 'setup', setup }, START_TIMEOUT_MS);
    if (answer.type !== 'died') return;
    const message = `A worker did not start in the ${backend} sandbox. ${answer.how} ${this.stderr}`;
    throw new Refusal(problem('worker-start', message.trim(), 'Run `upheld preflight` to see what is denied.'));
  }

  async load(file: string, target?: string): Promise<LoadReply> {
    const answer = await this.ask({ type: 'load', file, target }, DEFAULT_TIMEOUT_MS);
    if (answer.type === 'loaded') {
      this.loaded = { checks: answer.checks, spent: answer.spent };
      return answer;
    }
    this.spoiled = true;
    return answer.type === 'load-failed'
      ? answer
      : { type: 'load-failed', message: this.death ?? '', file, imports: [] };
  }

  /** Asks for all at once, which saves a round trip each. It ends early if a check kills or spoils the worker. */
  async *run(indexes: number[], variant: RunVariant): AsyncGenerator<Finished> {
    this.send({ type: 'run', indexes, variant });
    for (const index of indexes) {
      const timeout = this.loaded?.checks[index]?.options.timeout ?? DEFAULT_TIMEOUT_MS;
      const timer = this.dieAfter(timeout);
      let answer = await this.next();
      const failing = answer.type === 'failing' ? answer : undefined;
      while (answer.type === 'failing') answer = await this.next();
      clearTimeout(timer);
      this.spoiled ||= answer.type !== 'finished' || answer.spent;
      if (this.loaded && answer.type === 'finished' && answer.marked) this.loaded.spent = true;
      const error = { message: this.death ?? 'The worker answered out of turn.' };
      const observation = {
        ...(failing?.observation ?? emptyObservation()),
        error,
        ...(failing && { stopped: true as const }),
      };
      yield answer.type === 'finished' ? answer : { observation, secrets: failing?.secrets ?? [] };
      if (this.spoiled) return;
    }
  }

  stop(): Promise<void> {
    this.die('It was stopped.');
    return this.process.stop();
  }

  private send(request: WorkerRequest): void {
    this.process.stdin.write(`${JSON.stringify(request)}\n`);
  }

  private sendTracked(): void {
    if (this.hasAskedTracked) return;
    this.hasAskedTracked = true;
    void this.tracked().then((files) => this.send({ type: 'tracked', files }));
  }

  private dieAfter(timeout: number): NodeJS.Timeout {
    return setTimeout(() => this.die(`It timed out after ${timeout} ms.`), timeout);
  }

  /** Replies that came before its death are still handed out, so that the death falls on the right check. */
  private async next(): Promise<Answer> {
    while (this.replies.length === 0 && !this.death) await new Promise<void>((wake) => (this.wake = wake));
    return this.replies.shift() ?? { type: 'died', how: this.death ?? '' };
  }

  private async ask(request: WorkerRequest, timeout: number): Promise<Answer> {
    this.send(request);
    const timer = this.dieAfter(timeout);
    return this.next().finally(() => clearTimeout(timer));
  }

  private receive(json: string): void {
    if (this.death) return;
    try {
      const reply = JSON.parse(json) as WorkerReply;
      if (reply.type === 'ask-tracked') this.sendTracked();
      else this.replies.push(reply);
    } catch {
      this.die('Its output garbled its own result.');
    }
    this.wake?.();
  }

  private die(how: string): void {
    this.death ??= how;
    this.wake?.();
  }
}
