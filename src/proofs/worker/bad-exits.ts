import type { Assertion, Outcome } from '../../model/check.ts';
import { mentions, type Visit } from './subject-tally.ts';

interface BadExit {
  command: string;
  code: number;
  visit: Visit | undefined;
  wasRead: boolean;
  /** The check has asserted this very code, or has said that something is missing. */
  wasExpected: boolean;
}

/** What a shell, `timeout`, `env`, a container engine or Windows means by an exit code that the program did not choose. */
function abnormalMeaning(code: number): string | undefined {
  if (code === 124) return 'it timed out';
  if ([125, 126, 127, 9009].includes(code)) return 'it could not be run';
  return (code > 128 && code < 160) || code >= 0xc0000000 ? 'it crashed or was killed' : undefined;
}

function faultOf({ command, code, wasRead, wasExpected }: BadExit): string | undefined {
  const meaning = abnormalMeaning(code);
  const exited = `${command} exited with ${code}${meaning ? `, which usually means that ${meaning}` : ''}`;
  if (!wasRead) return `${exited}, and the check never looked at exitCode. Assert the exit code that you expect.`;
  if (!meaning || wasExpected) return undefined;
  return `${exited}. That proves nothing, unless the check expects it with expect(exitCode).toBe(${code}).`;
}

/** A program that failed prints nothing and exits with "not 0", so assertions on it could hold for the wrong reason. */
export class BadExits {
  private readonly open = new Set<BadExit>();

  /** The result is to be called when the check reads the exit code. */
  watch(command: string, code: number, visit: Visit | undefined): () => void {
    const exit = { command, code, visit, wasRead: false, wasExpected: false };
    this.open.add(exit);
    return () => {
      exit.wasRead = true;
      if (!faultOf(exit)) this.open.delete(exit);
    };
  }

  /** Hears of all that the check records. What has failed or was stopped can no longer pass by mistake. */
  hear(visit: Visit | undefined, outcome: Outcome, assertion?: Assertion): void {
    const demanded = assertion && !assertion.matcher.includes('not.') ? assertion.expected : '';
    for (const exit of this.open) {
      const isOwn = exit.visit === visit;
      exit.wasExpected ||= mentions(demanded, String(exit.code)) && (isOwn || !exit.visit || !visit);
      exit.wasExpected ||= isOwn && outcome === 'missing';
      if (!faultOf(exit) || (isOwn && outcome !== 'pass' && outcome !== 'missing')) this.open.delete(exit);
    }
  }

  /** Gives what is wrong at the end of the check. */
  takeFaults(): { message: string; visit: Visit | undefined }[] {
    const faults = [...this.open].flatMap((exit) => {
      const message = faultOf(exit);
      return message ? [{ message, visit: exit.visit }] : [];
    });
    this.open.clear();
    return faults;
  }
}
