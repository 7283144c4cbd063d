/** A file relative to the project root, with forward slashes, and a line counted from 1. */
export interface Place {
  file?: string;
  line?: number;
}

export interface Diagnostic extends Place {
  code: string;
  severity: 'error' | 'warning';
  message: string;
  hint: string;
  /** Set on an `unbound-failure` that fails the gate, unless the lock knows it. */
  fails?: true;
  /** For an `unbound-failure`: the name of the test. */
  test?: string;
  /** With a base: it is about a file that the change did not touch. */
  untouched?: true;
}

const diagnosticOf =
  (severity: Diagnostic['severity']) =>
  (code: string, message: string, hint: string, { file, line }: Place = {}): Diagnostic => ({
    code,
    severity,
    message,
    hint,
    ...(file !== undefined && { file }),
    ...(line !== undefined && { line }),
  });

export const problem = diagnosticOf('error');
export const warning = diagnosticOf('warning');

export const isProblem = (diagnostic: Diagnostic): boolean => diagnostic.severity === 'error';

export const formatPlace = ({ file = '', line }: Place): string => (line ? `${file}:${line}` : file);

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Stops a command with exit 2. Faults in content are collected instead, so that one run shows them all. */
export class Refusal extends Error {
  readonly diagnostics: Diagnostic[];

  constructor(...diagnostics: Diagnostic[]) {
    super(diagnostics.map(({ message }) => message).join('\n'));
    this.diagnostics = diagnostics;
  }
}

export const usage = (message: string, hint: string): Refusal => new Refusal(problem('usage', message, hint));

export const INTERRUPTED = problem('interrupted', 'The run was interrupted.', 'Run the command again.');

/** A check file that cannot be loaded fails the gate; every other error means that nothing can be judged. */
export const isSound = (diagnostics: Diagnostic[]): boolean =>
  !diagnostics.some((diagnostic) => isProblem(diagnostic) && diagnostic.code !== 'check-file');

/** What a Refusal says. Anything else is a fault of Upheld's own, and is thrown on. */
export function diagnosticsOf(error: unknown): Diagnostic[] {
  if (error instanceof Refusal) return error.diagnostics;
  throw error;
}
