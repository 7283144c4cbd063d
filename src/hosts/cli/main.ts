#!/usr/bin/env node
import module from 'node:module';

// Before anything else is loaded, which is why the rest is imported late. Node 20 lacks it.
module.enableCompileCache?.();

// Exiting, where the signal would just kill, lets each stage remove its processes and temporary folders.
process
  .on('SIGINT', () => process.exit(130))
  .on('SIGTERM', () => process.exit(143))
  .on('SIGHUP', () => process.exit(129));
// A reader such as `head` may close the pipe early; the exit code must still be the gate's.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') return;
    if (stream === process.stdout) console.error(`error: Standard output cannot be written: ${error.message}`);
    process.exit(2);
  });
}

const { runProgram } = await import('./program.ts');
process.exitCode = await runProgram(process.argv);
