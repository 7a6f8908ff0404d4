/** What the command line takes for a pose. */
import { parseLooseJson } from '../import/json.ts';
import { decodeText } from '../import/text.ts';
import { InputError, type Pose } from '../pack/index.ts';
import { LIMITS } from '../pack/limits.ts';

export const POSE_FORM = `five numbers, x,y,z,yaw,pitch, each within ±${LIMITS.metres}`;

export function isPose(value: unknown): value is Pose {
  const fits = (number: unknown) => typeof number === 'number' && Math.abs(number) <= LIMITS.metres;
  return Array.isArray(value) && value.length === 5 && value.every(fits);
}

/** The poses in a file's bytes. `path` is for messages. */
export function parsePoses(bytes: Uint8Array, path: string): Pose[] {
  const remedy = 'Give a JSON array of poses, such as [[0, 1.5, 0, 90, 0]].';
  const poses: unknown = parseLooseJson(decodeText(bytes), path).value;
  if (!Array.isArray(poses) || poses.length === 0) throw new InputError(path, `it holds no poses. ${remedy}`);
  const wrong = poses.findIndex((pose) => !isPose(pose));
  if (wrong >= 0) throw new InputError(path, `pose ${wrong} is not ${POSE_FORM}. ${remedy}`);
  return poses;
}
