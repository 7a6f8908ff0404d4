/**
 * `enfilade check`: draws seeded poses with culling on and off, and reports where the two differ. A level with
 * doors is tried with them shut and, for every other pose, with them taken away.
 */
import { join, parse } from 'node:path';
import { boxOf } from '../geometry/box.ts';
import { placePoint } from '../geometry/transform.ts';
import { pointsOf } from '../geometry/vector.ts';
import { counted } from '../import/counts.ts';
import { InputError, listOpenings, type Pack, type Pose } from '../pack/index.ts';
import { type Cause, causeOf } from './check/cause.ts';
import { lastLeg } from './check/openings.ts';
import { pictureOfHole } from './check/picture.ts';
import { seededPoses } from './check/poses.ts';
import { createSight, positionsOf, rayThrough, type Sight } from './check/sight.ts';
import { SCREEN } from './check/views.ts';
import { writeWhole } from './disk.ts';
import { readPacks } from './packs.ts';
import { VIEW_PORT } from './server.ts';
import { type FrameStats, openSession, toPng } from './session.ts';
import { print, printJson, showProgress, warn } from './terminal.ts';

interface CheckFlags {
  json?: boolean;
  poses: number;
  seed: number;
  output?: string;
  options?: { fov?: number };
}

interface Trial {
  pose: Pose;
  doors: 'shut' | 'open';
}

interface Hole extends Trial, Omit<Cause, 'kind' | 'message'> {
  /** How many pixels differ, and one of them. */
  pixels: number;
  at: [x: number, y: number];
  cause: Cause['kind'];
  message: string;
  picture: string;
  link: string;
}

interface Report {
  poses: number;
  seed: number;
  holes: Hole[];
  meanTriangles: number;
  costliest: Trial & FrameStats & { link: string };
}

const BATCH = 20;
/** Small props are dropped on purpose, by a rule that both frames share; a fade would make them differ. */
const CULLED = { props: { fade: 'none' } };
const WHOLE = { ...CULLED, cull: { strategy: 'none' } };
const UNSNAPPED = { look: { snap: false } };
/** Metres. An eye nearer than this to a shut door would see through it. */
const DOOR_CLEARANCE = 0.15;

const linkTo = (pose: Pose, { options }: CheckFlags) =>
  `http://127.0.0.1:${VIEW_PORT}/?pose=${pose}${options ? `&options=${encodeURIComponent(JSON.stringify(options))}` : ''}`;

/** Parts the poses into those tried with doors shut and those tried with them open. */
function shareOut(pack: Pack, poses: Pose[]): Trial[] {
  const boxes = pack.entities.flatMap((door) => {
    const model = door.portals && pack.models.get(door.model ?? '');
    return model ? [boxOf(pointsOf([...positionsOf(model)]).map((corner) => placePoint(door, corner)))] : [];
  });
  const inDoor = (pose: Pose) =>
    boxes.some(({ min, max }) =>
      min.every((low, a) => pose[a] > low - DOOR_CLEARANCE && pose[a] < max[a] + DOOR_CLEARANCE),
    );
  // Poses come in pairs, one standing and one near a portal.
  return poses.map((pose, index) => ({
    pose,
    doors: boxes.length > 0 && (index & 2 || inDoor(pose)) ? 'open' : 'shut',
  }));
}

async function tryPoses(pack: Pack, sight: Sight, trials: Trial[], flags: CheckFlags, folder: string) {
  const progress = showProgress();
  const frames: (Trial & FrameStats)[] = [];
  const holes: Hole[] = [];
  for (const doors of ['shut', 'open']) {
    const own = trials.filter((trial) => trial.doors === doors);
    if (own.length === 0) continue;
    const entities = pack.entities.filter((entity) => doors === 'shut' || !entity.portals);
    const shut = new Set(entities.flatMap((entity) => entity.portals ?? []));
    const session = await openSession({ ...pack, entities }, flags.options);
    try {
      for (let first = 0; first < own.length; first += BATCH) {
        progress('drawing', frames.length / trials.length);
        const batch = own.slice(first, first + BATCH);
        const results = await session.compare(
          batch.map((trial) => trial.pose),
          CULLED,
          WHOLE,
        );
        for (const [index, { stats, differing, at: somewhere }] of results.entries()) {
          const { pose } = batch[index];
          frames.push({ ...batch[index], ...stats[0] });
          if (!somewhere) continue;
          // Snapping can push a hidden surface through a thin wall, and to lose that is no hole.
          const [{ at }] = await session.compare(
            [pose],
            { ...CULLED, ...UNSNAPPED },
            { ...WHOLE, ...UNSNAPPED },
          );
          if (!at) continue;
          const picture = join(folder, `hole-${holes.length + 1}.png`);
          const culled = await session.draw(pose, CULLED);
          await writeWhole(picture, toPng(pictureOfHole(culled, await session.draw(pose, WHOLE))));
          const screen = {
            width: culled.width,
            height: culled.height,
            fov: flags.options?.fov ?? SCREEN.fov,
          };
          const direction = rayThrough(pose, at[0] + 1, at[1] + 1, screen);
          const { kind, ...cause } = causeOf(sight, shut, ...lastLeg(sight, pack, pose, direction));
          holes.push({
            ...batch[index],
            pixels: differing,
            at,
            cause: kind,
            ...cause,
            picture,
            link: linkTo(pose, flags),
          });
        }
      }
    } finally {
      await session.close();
    }
  }
  return { frames, holes };
}

function printReport(
  { poses, holes, meanTriangles, costliest }: Report,
  paths: string[],
  total: number,
): void {
  const doorsOpen = (trial: Trial) => (trial.doors === 'open' ? ', with doors open' : '');
  holes.forEach((hole, index) => {
    print(`Hole ${index + 1}: ${counted(hole.pixels, 'pixel')} at pose ${hole.pose}${doorsOpen(hole)}`);
    print(
      `  rooms    ${hole.rooms.join(', ')}\n  cause    ${hole.message}\n  picture  ${hole.picture}\n  viewer   ${hole.link}\n`,
    );
  });
  const drawn = (triangles: number) => counted(triangles, 'triangle');
  print(
    holes.length > 0
      ? `Holes in ${holes.length} of ${counted(poses, 'pose')}.`
      : `No hole in ${counted(poses, 'pose')}.`,
  );
  print(
    `The mean frame draws ${drawn(meanTriangles)}, with doors and props. The level itself has ${drawn(total)}.`,
  );
  print(
    `The most costly pose is ${costliest.pose}${doorsOpen(costliest)}: ${drawn(costliest.triangles)} in ${counted(costliest.rooms.length, 'room')}.`,
  );
  print(`  viewer   ${costliest.link}`);
  print(
    `Links work while this runs: enfilade view ${paths.map((path) => (/^[\w./-]+$/.test(path) ? path : `"${path}"`)).join(' ')}`,
  );
}

export async function check(paths: string[], flags: CheckFlags): Promise<void> {
  const pack = await readPacks(paths);
  if (!pack.level)
    throw new InputError(paths[0], 'it holds no level to check. Name the pack of the level first.');
  const sight = createSight(pack.level);
  // A mirror or a warp is as hard a place for culling as a portal.
  const openings = listOpenings(pack).map(({ corners }) => corners);
  const poses = seededPoses(sight, flags.poses, flags.seed, undefined, openings);
  if (poses.length < flags.poses)
    warn(`${paths[0]}: its rooms have space for only ${counted(poses.length, 'pose')}.`);
  const { dir, name } = parse(paths[paths.length - 1]);
  const { frames, holes } = await tryPoses(
    pack,
    sight,
    shareOut(pack, poses),
    flags,
    flags.output ?? join(dir, `${name}-holes`),
  );

  const costliest = frames.reduce((most, frame) => (frame.triangles > most.triangles ? frame : most));
  const report: Report = {
    poses: frames.length,
    seed: flags.seed,
    holes,
    meanTriangles: Math.round(frames.reduce((sum, frame) => sum + frame.triangles, 0) / frames.length),
    costliest: { ...costliest, link: linkTo(costliest.pose, flags) },
  };
  if (flags.json) printJson(report, 2);
  else printReport(report, paths, pack.level.indices.length / 3);
  if (holes.length > 0) process.exitCode = 1;
}
