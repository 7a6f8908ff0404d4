/** Culls the things for a view, and describes those that are left to the renderer. */
import { boxInPlanes, createPlanes, setViewPlanes } from '../../cull/planes.ts';
import { addScaled, copy, rotate, vector } from '../../formats/geometry/in-place.ts';
import { turnByAngles } from '../../formats/geometry/rotation.ts';
import { UNITS_PER_METRE } from '../../formats/pack/layout.ts';
import type { Draw, DrawList, DrawnModel } from '../renderer/frame.ts';
import { addDraw, type CameraView } from './camera-view.ts';
import type { Internals } from './internals.ts';
import type { Space, ThingState } from './thing-state.ts';

const createSpace = (): Space => ({ position: vector(), rotation: [0.5, 0.5, 0.5, 0.5] });
const spaces = { front: createSpace(), overlay: createSpace() };
const eyePlanes: Float64Array[] = [];

/** Brings every thing up to date, before any view is culled. */
export function refreshThings({ things, game, headset, overlay: { panel } }: Internals): void {
  const { pose, roll } = game.camera;
  const { front, overlay } = spaces;
  // Rounded as the eye is, so that what is held before it stays still as it moves.
  for (let a = 0; a < 3; a++) front.position[a] = Math.round(pose[a] * UNITS_PER_METRE) / UNITS_PER_METRE;
  turnByAngles(front.rotation, pose[3], pose[4], roll);
  copy(overlay.rotation, headset && panel ? panel.rotation : front.rotation);
  if (headset && panel) {
    // From as far before the panel as it is wide, it fills about as much of the view as the picture would.
    overlay.position.fill(0)[2] = panel.width;
    addScaled(overlay.position, rotate(overlay.position, panel.rotation), panel.position);
  } else copy(overlay.position, front.position);
  for (let i = 0; i < things.length; i++) {
    things[i].drawn = false;
    things[i].refresh(spaces);
  }
}

function isSeen(state: ThingState, { visible, culledEyes }: CameraView, tested: boolean): boolean {
  // Like the catch-all, a thing that is in no room is always drawn.
  let housed = state.roomCount === 0;
  for (let i = 0; !housed && i < state.roomCount; i++) housed = visible.shown[state.rooms[i]] === 1;
  let inView = !tested;
  for (let e = 0; housed && !inView && e < culledEyes.length; e++)
    inView = boxInPlanes(eyePlanes[e], state.box, 0);
  return housed && inView;
}

function cullThings({ things, options, game }: Internals, view: CameraView): void {
  const { culledEyes, camera, things: list } = view;
  const tested = game.strategy !== null || options.cull.strategy !== 'none';
  for (let e = 0; tested && things.length && e < culledEyes.length; e++) {
    eyePlanes[e] ??= createPlanes();
    setViewPlanes(culledEyes[e], eyePlanes[e]);
  }
  let count = 0;
  for (let t = 0; t < things.length; t++) {
    const state = things[t];
    const { thing, layer, box } = state;
    if (!thing.visible || !state.model) continue;
    if (layer === 'world' ? !isSeen(state, view, tested) : layer !== 'sky' && camera !== game.camera)
      continue;
    if (view.hides?.(state) ?? (thing.hiddenFrom === camera || thing.mirrors === 'only')) continue;
    state.drawn = true;
    let squared = 0;
    for (let a = 0; a < 3; a++) squared += ((box[a] + box[3 + a]) / 2 - culledEyes[0].eye[a]) ** 2;
    // Skies keep the order that they were added in.
    state.distance = layer === 'sky' ? 0 : squared;
    let place = count++;
    for (; place && list[place - 1].distance > state.distance; place--) list[place] = list[place - 1];
    list[place] = state;
  }
  view.thingCount = count;
}

const trianglesOf = ({ indices, indexCount = indices.length }: DrawnModel): number => indexCount / 3;

function describe(state: ThingState, list: DrawList, view: CameraView): Draw | undefined {
  state.refresh(spaces);
  const model = state.replaced ?? state.model;
  const draw = model && addDraw(list, model);
  if (draw) state.describe(draw, view.camera);
  return draw;
}

/** Fills the view's lists of draws, and returns their triangles. */
export function listThings(scene: Internals, view: CameraView): number {
  const { draws, things, doorways, lightMasks } = view;
  cullThings(scene, view);
  // All of these come first, since one may move another, as a figure does the sword in its hand.
  for (let i = 0; i < view.thingCount; i++) things[i].thing.beforeDraw?.(view.camera);

  draws.world.count = draws.sky.count = draws.front.count = draws.overlay.count = 0;
  if (doorways) {
    const { position, rotation, scale, tint } = Object.assign(addDraw(draws.world, doorways), UNLIT);
    position.fill(0);
    rotation.fill(0)[3] = 1;
    scale.fill(1);
    tint.set(scene.frame.fogColor);
  }
  let triangles = 0;
  for (let i = 0; i < view.thingCount; i++) {
    const state = things[i];
    // Two eyes see how deep a thing is, and one drawn over what is nearer would hurt them.
    const layer = scene.headset && state.layer === 'front' ? 'world' : state.layer;
    const draw = describe(state, draws[layer], view);
    if (!draw) continue;
    draw.lightMask = draw.fogged ? lightMasks.ofRooms(state.rooms, state.roomCount) : 0;
    if (layer !== 'sky') triangles += trianglesOf(draw.model);
  }
  return triangles;
}

const UNLIT = { lightMask: 0, fogged: false, joints: null };

/** Lists the things within `planes` that cast shadows: those that have no baked light. */
export function listCasters(
  { things }: Internals,
  view: CameraView,
  planes: Float64Array,
  casters: DrawList,
): void {
  casters.count = 0;
  for (let i = 0; i < things.length; i++) {
    const { thing, model, layer, box, drawn } = things[i];
    if (!thing.visible || !model || model.lit || model.decal || layer !== 'world') continue;
    if (thing.mirrors === 'only' || !boxInPlanes(planes, box, 0)) continue;
    if (!drawn) thing.beforeDraw?.(view.camera);
    describe(things[i], casters, view);
  }
}
