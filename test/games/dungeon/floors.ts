/** What must hold of any floor of the dungeon. */
import { expect } from 'vitest';
import { doorstep } from '../../../games/dungeon/floor.ts';
import { STEPS, TILE } from '../../../games/dungeon/maze.ts';
import { playOn } from '../../support/play.ts';

export function expectAllLinked({ pack: { level }, cells }) {
  const reached = new Set([0]);
  for (const room of reached)
    for (const { rooms } of level.portals)
      if (rooms.includes(room)) for (const other of rooms) reached.add(other);
  const doorways = cells.reduce((sum, { doors }) => sum + doors.length, 0) / 2;
  expect([level.rooms.length, reached.size, level.portals.length, level.sockets.length]).toEqual([
    200,
    200,
    doorways,
    0,
  ]);
  expect(doorways).toBeGreaterThanOrEqual(200);
}

/** Walks a body into each cell through its entrance, with the game's own collision. */
export function expectAllEntered({ pack, cells }) {
  const game = playOn(pack);
  const blocked = cells.slice(1).filter((cell) => {
    const [x, , z] = doorstep(cell);
    const [dx, dz] = STEPS[cell.entrance];
    const body = game.addCharacter({ position: [x + dx * 2, 0.05, z + dz * 2], walk: [-dx * 5, 0, -dz * 5] });
    game.step(26);
    game.characters.length = 1;
    const [endX, y, endZ] = body.position;
    return Math.hypot(endX - cell.x * TILE, endZ - cell.z * TILE) > TILE / 2 - 0.5 || Math.abs(y) > 0.3;
  });
  expect(blocked).toEqual([]);
}

/** Runs in a page. The 2×2 blocks in which each strategy differs from drawing everything, and the rooms that it drew. */
export function holesAt(poses) {
  const draw = (cull) => {
    game.setOptions({ cull, look: { fog: null } });
    game.draw();
    const { data, width } = game.readPixels();
    return { pixels: new Uint32Array(data.buffer), width, rooms: game.stats.rooms.length };
  };
  const holesIn = ({ pixels, width }, whole) =>
    pixels.filter((_, at) =>
      [0, 1, width, width + 1].every((by) => pixels[at + by] !== whole.pixels[at + by]),
    ).length;
  const CULLS = {
    portal: { strategy: 'portal' },
    auto: { strategy: 'adjacency', depth: 'auto' },
    // This one must lose rooms, which shows that the comparison can find a hole.
    blind: { strategy: 'adjacency', depth: 0 },
  };
  return poses.map((pose) => {
    game.player.pose = pose;
    const whole = draw({ strategy: 'none' });
    const found = Object.entries(CULLS).map(([name, cull]) => {
      const frame = draw(cull);
      return [name, { holes: holesIn(frame, whole), rooms: frame.rooms }];
    });
    return { pose, ...Object.fromEntries(found) };
  });
}

export function expectNoHole(frames) {
  expect(frames.filter(({ portal, auto }) => portal.holes || auto.holes)).toEqual([]);
  expect(frames.filter(({ blind }) => blind.holes).length).toBeGreaterThan(frames.length / 4);
  expect(Math.max(...frames.map(({ auto }) => auto.rooms))).toBeLessThan(50);
}

/** Eyes on the line through a doorway, from within a hair of the seam to a metre off, that look through it askew. */
export const doorwayPoses = ({ cells }, count, random) =>
  Array.from({ length: count }, () => {
    const { x, z, entrance } = cells[1 + Math.floor(random() * (cells.length - 1))];
    const [dx, dz] = STEPS[entrance];
    const out = TILE / 2 + (random() * 2 - 1) ** 3;
    const yaw = -90 * entrance + (random() < 0.5 ? 180 : 0) + (random() - 0.5) * 70;
    return [x * TILE + dx * out, 1.5, z * TILE + dz * out, yaw, (random() - 0.5) * 40];
  });
