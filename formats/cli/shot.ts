/** `enfilade shot`: draws poses as consecutive frames, and writes a PNG and a line of figures for each. */
import { join } from 'node:path';
import { parseLooseJson } from '../import/json.ts';
import { decodeText } from '../import/text.ts';
import { InputError, type Pose } from '../pack/index.ts';
import { readInput, writeWhole } from './disk.ts';
import { readPacks } from './packs.ts';
import { isPose, POSE_FORM } from './pose.ts';
import { openSession, toPng } from './session.ts';
import { printJson } from './terminal.ts';

interface ShotFlags {
  output: string;
  pose?: Pose;
  poses?: string;
  options?: object;
}

export async function readPoses(path: string): Promise<Pose[]> {
  const text = decodeText(await readInput(path));
  const remedy = 'Give a JSON array of poses, such as [[0, 1.5, 0, 90, 0]].';
  const poses: unknown = parseLooseJson(text, path).value;
  if (!Array.isArray(poses) || poses.length === 0) throw new InputError(path, `it holds no poses. ${remedy}`);
  const wrong = poses.findIndex((pose) => !isPose(pose));
  if (wrong >= 0) throw new InputError(path, `pose ${wrong} is not ${POSE_FORM}. ${remedy}`);
  return poses;
}

export async function shot(paths: string[], flags: ShotFlags): Promise<void> {
  const poses = flags.poses === undefined ? [flags.pose] : await readPoses(flags.poses);
  const session = await openSession(await readPacks(paths), flags.options);
  try {
    for (const [at, pose] of poses.entries()) {
      const frame = await session.draw(pose);
      writeWhole(join(flags.output, `${at}.png`), toPng(frame));
      printJson(frame.stats);
    }
  } finally {
    await session.close();
  }
}
