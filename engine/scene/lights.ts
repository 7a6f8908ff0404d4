/** Chooses the moving lights that a camera draws with. */
import { copy, lookAlong, vector } from '../../formats/geometry/in-place.ts';
import type { Flashlight, Game } from '../api/game.ts';
import { FLASHLIGHT_BIT, MAX_LIGHTS, type PlacedLight } from '../renderer/frame.ts';
import type { CameraView } from './camera-view.ts';

/** How far the camera is from the range of each light chosen so far. */
const gaps = new Float64Array(MAX_LIGHTS);
const look = { yaw: 0.5, pitch: 0.5 };
const beams = new WeakMap<Game, Required<PlacedLight>>();

function placeFlashlight(
  game: Game,
  { position, direction, color, range, angle = 30 }: Flashlight,
): PlacedLight {
  const { pose } = game.camera;
  const beam = beams.get(game) ?? { position: vector(), direction: vector(), color, range, angle };
  beams.set(game, beam);
  look.yaw = pose[3];
  look.pitch = pose[4];
  copy(beam.position, position ?? pose);
  if (direction) copy(beam.direction, direction);
  else lookAlong(beam.direction, look);
  beam.color = color;
  beam.range = range;
  beam.angle = angle;
  return beam;
}

/** The choice is by distance alone, so culling never changes it. */
export function chooseLights(game: Game, view: CameraView): void {
  const { lights, flashlight } = game;
  const { lightMasks, camera } = view;
  let count = 0;
  for (let i = 0; i < lights.length; i++) {
    const { position, range } = lights[i];
    if (!(range > 0)) continue;
    let squared = 0;
    for (let a = 0; a < 3; a++) squared += (position[a] - camera.pose[a]) ** 2;
    const gap = Math.sqrt(squared) - range;
    let slot = count;
    if (count < MAX_LIGHTS) count++;
    else {
      slot = 0;
      for (let other = 1; other < MAX_LIGHTS; other++) if (gaps[other] > gaps[slot]) slot = other;
      if (gaps[slot] <= gap) continue;
    }
    gaps[slot] = gap;
    view.lights[slot] = lights[i];
  }
  view.lightCount = count;
  lightMasks.clear();
  for (let i = 0; i < count; i++) lightMasks.add(view.lights[i], 1 << i);

  view.flashlight = flashlight ? placeFlashlight(game, flashlight) : undefined;
  if (!view.flashlight) return;
  // All that the main camera sees can be seen from a flashlight at its eye.
  if (camera === game.camera && !flashlight?.position) lightMasks.addEverywhere(FLASHLIGHT_BIT);
  else lightMasks.add(view.flashlight, FLASHLIGHT_BIT);
}
