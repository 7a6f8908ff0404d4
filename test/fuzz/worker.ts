/** The far end of `sweep.ts`. It keeps the number of the case in hand where a hang cannot hide it. */
import { parentPort, workerData } from 'node:worker_threads';
import { emptyTally, runCase } from './cases.ts';
import { TARGETS } from './targets.ts';

// Most cases end in an error, whose stack would cost more than the case.
Error.stackTraceLimit = 2;

parentPort.on('message', async ({ target, from, to }) => {
  for (let number = from; number < to; ) {
    const tally = emptyTally();
    for (const end = Math.min(number + 100, to); number < end; number++) {
      workerData.current[0] = number;
      await runCase(TARGETS[target], number, tally);
    }
    parentPort.postMessage({ tally, next: number });
  }
});

parentPort.postMessage(Object.entries(TARGETS).map(([target, { share }]) => [target, share]));
