/** Real levels to walk in, and walks that are judged by the baker's ray tracer, which shares no code with collision. */
import { findPath } from '../../engine/kit/paths/search.ts';
import { buildCollision } from '../../formats/bake/collision.ts';
import { prepareMaterials } from '../../formats/bake/materials.ts';
import { Tracer } from '../../formats/bake/rays.ts';
import { chooseSpawn } from '../../formats/bake/spawn.ts';
import { diskFiles } from '../../formats/cli/sources.ts';
import { importLevel } from '../../formats/import/level.ts';
import { UNITS_PER_METRE } from '../../formats/pack/layout.ts';
import { modelOf } from './play.ts';
import { seeded } from './random.ts';

/** The collision, spawn and entities that a bake would give, without the wait for light and rooms. */
export async function solidsOf(path) {
  const { scene, settings } = await importLevel(path, diskFiles());
  const shapes = scene.models.map(({ surfaces }) =>
    modelOf(surfaces.flatMap(({ positions }) => [...positions])),
  );
  return {
    level: {
      ...buildCollision(scene).solids,
      spawn: chooseSpawn(scene, prepareMaterials(scene, settings)),
    },
    entities: scene.entities.map(({ model, door, ...entity }) => ({
      ...entity,
      model: model?.toString(),
      portals: door ? [] : undefined,
    })),
    models: new Map(shapes.map((shape, index) => [`${index}`, shape])),
  };
}

const AROUND = Array.from({ length: 8 }, (_, index) => [
  Math.cos((index * Math.PI) / 4 + 0.3),
  0,
  Math.sin((index * Math.PI) / 4 + 0.3),
]);
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);

/** Whether someone in the player's place could get half a metre away, by walking or jumping. */
function canLeave(game) {
  const { position } = game.player;
  const trials = AROUND.flatMap((way) =>
    [0, 6].map((up) =>
      game.addCharacter({ position, walk: way.map((part) => part * 3), velocity: [0, up, 0] }),
    ),
  );
  const start = [...position];
  const free = () =>
    trials.some((trial) => Math.hypot(trial.position[0] - start[0], trial.position[2] - start[2]) > 0.5);
  for (let step = 0; step < 90 && !free(); step++) game.step();
  game.characters.length = 1;
  return free();
}

/**
 * Presses random controls for a number of steps, setting out afresh from the next of `starts` now and then.
 * Returns the faults, and how many cubic metres it visited.
 */
export function wander(game, { steps, seed, starts }) {
  const random = seeded(seed);
  const { player, input } = game;
  const tracer = new Tracer(Float32Array.from(game.pack.level.collision, (units) => units / UNITS_PER_METRE));
  const middle = () => player.position.with(1, player.position[1] + player.height / 2);
  const faults = [];
  const visited = new Set();
  let teleported = false;
  const { teleport } = player;
  player.teleport = (...place) => {
    teleported = true;
    teleport(...place);
  };
  game.on('fall', () => faults.push('fell out of the level'));
  let anchor = middle();
  for (let step = 0; step < steps && faults.length < 10; step++) {
    const fault = (what) =>
      faults.push(`${what} at step ${step}, at ${player.position.map((part) => part.toFixed(3))}`);
    if (step % 1000 === 0) player.teleport(starts[(step / 1000) % starts.length]);
    if (random() < 0.03) {
      player.yaw += (random() - 0.5) * 240;
      for (const [key, chance] of Object.entries({
        KeyW: 0.85,
        KeyS: 0.1,
        KeyA: 0.25,
        KeyD: 0.25,
        ShiftLeft: 0.6,
      })) {
        input.feed(key, +(random() < chance));
      }
    }
    input.feed('Space', +(random() < 0.02));
    input.feed('KeyE', +(random() < 0.03));
    const before = middle();
    game.step();
    const now = middle();
    visited.add(now.map(Math.floor).join());
    if (!teleported) {
      if (
        tracer.any(
          before,
          now.map((part, axis) => part - before[axis]),
          1,
        ) >= 0
      )
        fault('passed through a wall');
      const inWall = AROUND.some((way) => tracer.any(now, way, player.radius - 0.001) >= 0);
      if (inWall || [1, -1].some((way) => tracer.any(now, [0, way, 0], player.height / 2 - 0.001) >= 0))
        fault('in a wall');
    }
    if (step % 200 === 199) {
      if (apart(anchor, now) < 1 && !canLeave(game)) fault('stuck');
      anchor = now;
    }
    teleported = false;
  }
  return { faults, visited: visited.size };
}

/** The spawn, and the places of the point entities that stand on a floor with room for the player. */
export function startsIn(game, classes) {
  const spawn = [...game.player.position];
  const places = game.pack.entities
    .filter((entity) => classes.test(entity.class) && !entity.bounds)
    .map(({ position }) => position.with(1, position[1] + 0.2));
  const floored = places.flatMap((place) => game.raycast(place, [0, -1, 0], 3, 0.32)?.point.slice() ?? []);
  const feet = Array.from({ length: floored.length / 3 }, (_, index) => [
    floored[index * 3],
    floored[index * 3 + 1] - 0.3,
    floored[index * 3 + 2],
  ]);
  return [
    spawn,
    ...feet.filter((place) => !game.raycast(place.with(1, place[1] + 0.33), [0, 1, 0], 1.1, 0.32)),
  ];
}

/** Walks the player to a place with the forward key alone, turning toward each waypoint. Returns the miss in metres. */
export function walkTo(game, goal) {
  const { player, input } = game;
  game.step(120);
  input.feed('KeyW', 1);
  for (const [x, , z] of findPath(game, player.position, goal) ?? []) {
    for (
      let step = 0;
      step < 600 && Math.hypot(x - player.position[0], z - player.position[2]) > 0.15;
      step++
    ) {
      player.yaw = (Math.atan2(player.position[0] - x, player.position[2] - z) * 180) / Math.PI;
      if (player.target === player.touching && player.target) game.use(player.target);
      game.step();
    }
  }
  input.feed('KeyW', 0);
  return apart(player.position, goal);
}
