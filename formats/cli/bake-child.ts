/** The far end of `bakeApart`: bakes the one level that it is started with, reports, and exits. */
import { bakeFile, type Outcome } from './level-file.ts';

export type ChildMessage = { stage: string; fraction?: number } | Outcome;

const [level, flags] = JSON.parse(process.argv[2]);
const send = (message: ChildMessage) => new Promise((sent) => process.send?.(message, sent));

const parent = process.ppid;
let last = '';
const outcome = await bakeFile(level, flags, (stage, fraction) => {
  // A bake never yields to events, so this is the only way to notice that nobody is waiting for it.
  if (process.ppid !== parent) process.exit(1);
  const step = `${stage} ${Math.floor((fraction ?? 0) * 100)}`;
  if (step !== last) send({ stage, fraction });
  last = step;
});
await send(outcome);
process.exit();
