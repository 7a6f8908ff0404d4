/** `enfilade shot`: draws poses as consecutive frames, and writes a PNG and a line of figures for each. */
import { join } from 'node:path';
import type { Pose } from '../pack/index.ts';
import { readInput, writeWhole } from './disk.ts';
import { readPacks } from './packs.ts';
import { parsePoses } from './pose.ts';
import { openSession, toPng } from './session.ts';
import { printJson } from './terminal.ts';

interface ShotFlags {
  output: string;
  pose?: Pose;
  poses?: string;
  options?: object;
}

export async function shot(paths: string[], flags: ShotFlags): Promise<void> {
  const poses =
    flags.poses === undefined ? [flags.pose] : parsePoses(await readInput(flags.poses), flags.poses);
  const session = await openSession(await readPacks(paths), flags.options);
  try {
    for (const [at, pose] of poses.entries()) {
      const frame = await session.draw(pose);
      await writeWhole(join(flags.output, `${at}.png`), toPng(frame));
      printJson(frame.stats);
    }
  } finally {
    await session.close();
  }
}
