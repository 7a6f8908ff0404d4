/**
 * Loaded into each process of a measured command. It keeps the process's CPU time and peak memory in a file of
 * `ENFILADE_USAGE`. The process that bakes is ended from outside, so it writes before each report of a result.
 */
import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isMainThread } from 'node:worker_threads';

/** By renaming, since the process may be ended at any moment. */
function write() {
  const path = join(process.env.ENFILADE_USAGE, String(process.pid));
  writeFileSync(path, JSON.stringify(process.resourceUsage()));
  renameSync(path, `${path}.json`);
}

if (isMainThread) {
  process.on('exit', write);
  process.on('SIGINT', () => process.exit());
  const send = process.send?.bind(process);
  if (send) {
    process.send = (message, ...rest) => {
      if (!message.stage) write();
      return send(message, ...rest);
    };
  }
}
