import { Reader } from '@asciidoctor/core';

type ReadLines = (this: unknown, options?: { context?: string }, ...rest: unknown[]) => Promise<string[]>;

const reader = Reader.prototype as unknown as { readLinesUntil: ReadLines };
const { readLinesUntil } = reader;

/** Asciidoctor 4.1.1 takes the indentation of a row for a cell. That shifts every other cell, and loses the last. */
reader.readLinesUntil = function (options, ...rest) {
  const reading = readLinesUntil.call(this, options, ...rest);
  if (options?.context !== 'table') return reading;
  return reading.then((lines) => {
    const separator = /^[\s\w.+*<>^]*(.)/.exec(lines.find((line) => line.trim()) ?? '')?.[1] ?? '|';
    return lines.map((line) => (line.trimStart().startsWith(separator) ? line.trimStart() : line));
  });
};
