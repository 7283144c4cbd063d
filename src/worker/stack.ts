import path from 'node:path';
import { fileURLToPath } from 'node:url';

const FRAME = /(?:\(|at (?:async )?|^\s*)((?:file:\/\/|\/|[A-Za-z]:\\).*?):(\d+)(?::\d+)?\)?$/;
const runtimeFolder = path.dirname(fileURLToPath(import.meta.url));

export function projectPath(root: string, absolute: string): string | undefined {
  const parts = path.relative(root, absolute).split(path.sep);
  return parts[0] === '..' || path.isAbsolute(parts[0] ?? '') ? undefined : parts.join('/');
}

/** The places in the project's own code that a stack names, innermost first. */
export function projectFrames(root: string, stack = ''): { file: string; line: number }[] {
  return stack.split('\n').flatMap((frame) => {
    const [, location, line] = FRAME.exec(frame.slice(0, 2000)) ?? [];
    if (!location) return [];
    const absolute = location.startsWith('file:') ? fileURLToPath(location) : location;
    if (absolute.startsWith(runtimeFolder) || absolute.includes('node_modules')) return [];
    const file = projectPath(root, absolute);
    return file ? [{ file, line: Number(line) }] : [];
  });
}

/** The line of `file` that led to this call, if it is within so many frames of the caller. */
export function callingLine(root: string, file: string, frames: number): number | undefined {
  const { stackTraceLimit } = Error;
  const holder: { stack?: string } = {};
  Error.stackTraceLimit = frames;
  Error.captureStackTrace(holder, callingLine);
  Error.stackTraceLimit = stackTraceLimit;
  return projectFrames(root, holder.stack).find((frame) => frame.file === file)?.line;
}

export const stackOf = (error: unknown): string | undefined => (error instanceof Error ? error.stack : undefined);
