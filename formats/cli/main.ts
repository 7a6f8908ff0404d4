#!/usr/bin/env node
/** The `enfilade` command. It exits with 0 on success, 1 for bad input or a failed check, 2 for a wrong call. */
import { CommanderError } from 'commander';
import { createProgram } from './program.ts';
import { explain, note } from './terminal.ts';

function fail(error: unknown): never {
  // A reader that has had enough, such as `head`, is no failure.
  if ((error as NodeJS.ErrnoException | undefined)?.code === 'EPIPE') process.exit();
  note(explain(error));
  process.exit(1);
}

process.on('uncaughtException', fail);
// A write past the system's limit on size has a message of its own. `atomically` would let its signal end the process.
process.on('SIGXFSZ', () => {});

try {
  await createProgram().parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) fail(error);
  process.exitCode = error.exitCode === 0 ? 0 : 2;
}
