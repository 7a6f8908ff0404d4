/** Which things a view leaves out, and the other half of a thing that stands in a warp. */
import type { OpeningView, PlacedOpening } from '../../cull/index.ts';
import { follow, followBack } from '../../cull/links.ts';
import { heightOver, isInShownRoom, ON_OPENING, reachesPast } from '../../cull/openings.ts';
import { boxInPlanes, createPlanes, setRectPlanes } from '../../cull/planes.ts';
import { copy, RADIANS, subtract, turnToFace, vector } from '../../formats/geometry/in-place.ts';
import { multiplyRotations, turnByAngles } from '../../formats/geometry/rotation.ts';
import type { Quaternion } from '../../formats/pack/types.ts';
import type { Camera } from '../api/game.ts';
import { addDraw, type CameraView } from '../scene/camera-view.ts';
import type { Internals } from '../scene/internals.ts';
import type { ThingState } from '../scene/thing-state.ts';
import { isWithin } from './aperture.ts';
import type { Layout, LiveOpening } from './layout.ts';

/** What the view that is being described looks through. */
export interface Sight {
  layout: Layout;
  /** The camera that a game knows, however many openings back that is. */
  camera: Camera;
  view: CameraView;
  /** Absent for the camera's own view. */
  through: OpeningView | undefined;
  /** Whether any opening on the way is a mirror. */
  reflected: boolean;
  /** 1 for each opening that is drawn in it. */
  drawn: Uint8Array;
  showsWarps: boolean;
}

/** Metres around a figure within which an eye is taken to be in its head. */
const HEAD_ROOM = 0.3;
/** Metres that the middle of a thing may be behind a warp, as a door's is, and it still stands in the opening. */
const DOOR_DEPTH = 0.15;

const planes = createPlanes();
const point = vector();
const turn: Quaternion = [-0, 0, 0, 1];
const rotation: Quaternion = [-0, 0, 0, 1];

/** Call it before `hides`, for a view beyond an opening. */
export function narrowTo(through: OpeningView): void {
  setRectPlanes(through, through.rect, 0, planes);
  // In place of the eye's own plane, which is farther back.
  planes.set(through.clip, 16);
  planes[19] += HEAD_ROOM;
}

function isUnwanted(
  { thing, box }: ThingState,
  { camera, through, reflected }: Sight,
  eye: ArrayLike<number>,
): boolean {
  if (thing.mirrors === (reflected ? 'never' : 'only')) return true;
  if (thing.hiddenFrom !== camera || reflected) return false;
  // Through a warp the player sees their own back, but not the inside of their head.
  for (let a = 0; through && a < 3; a++)
    if (eye[a] < box[a] - HEAD_ROOM || eye[a] > box[3 + a] + HEAD_ROOM) return false;
  return true;
}

/** A plain wall shows only where its opening might have been drawn and is not. */
function isReplaced(wall: number, { layout, view, through, drawn, showsWarps }: Sight): boolean {
  const { placed, opening } = layout.openings[wall];
  if (drawn[wall] || (through && !reachesPast(through.clip, placed))) return true;
  const isOpenWarp = showsWarps && opening.to !== undefined && placed.exit;
  return !!isOpenWarp && (placed.shut || heightOver(placed.plane, view.eyes[0].eye) < ON_OPENING);
}

export function hides(state: ThingState, sight: Sight, narrows: boolean): boolean {
  if (narrows && state.layer === 'world' && !boxInPlanes(planes, state.box, 0)) return true;
  const wall = state.thing.entity?.openings && sight.layout.walls.get(state.thing);
  return (wall !== undefined && isReplaced(wall, sight)) || isUnwanted(state, sight, sight.view.eyes[0].eye);
}

function standsIn({ box }: ThingState, warp: PlacedOpening): boolean {
  let reach = 0;
  for (let a = 0; a < 3; a++) {
    point[a] = (box[a] + box[3 + a]) / 2;
    reach += Math.abs(warp.plane[a]) * (box[3 + a] - point[a]);
  }
  const height = heightOver(warp.plane, point);
  return Math.abs(height) < reach - ON_OPENING && height > -DOOR_DEPTH && isWithin(warp, point);
}

function addOtherHalf(state: ThingState, { placed: { link } }: LiveOpening, sight: Sight): number {
  const { view } = sight;
  const { thing } = state;
  if (isUnwanted(state, sight, followBack(link, view.eyes[0].eye, 1, point))) return 0;
  thing.beforeDraw?.(view.camera);
  const model = state.replaced ?? state.model;
  if (!model) return 0;
  const draw = addDraw(view.draws.world, model);
  state.drawn = true;
  state.describe(draw, view.camera);
  draw.lightMask = view.lightMasks.all;
  follow(link, draw.position, 1, draw.position);
  if (thing.facing) {
    subtract(point, draw.position, view.camera.pose);
    if (thing.facing === 'upright') point[1] = 0;
    turnToFace(draw.rotation, point);
  } else {
    turnByAngles(turn, Math.atan2(link[8], link[0]) / RADIANS);
    draw.rotation.set(multiplyRotations(rotation, turn, copy(rotation, draw.rotation)));
  }
  return (model.indexCount ?? model.indices.length) / 3;
}

/** Draws each thing that stands in a warp again where that comes out. Returns their triangles. */
export function addOtherHalves({ things }: Internals, sight: Sight): number {
  const { openings, walls } = sight.layout;
  let triangles = 0;
  for (let o = 0; o < openings.length; o++) {
    const { placed } = openings[o];
    if (!placed.exit || placed.exit === placed || !isInShownRoom(placed.exit, sight.view.visible)) continue;
    for (let t = 0; t < things.length; t++) {
      const state = things[t];
      if (
        state.thing.visible &&
        state.layer === 'world' &&
        standsIn(state, placed) &&
        !walls.has(state.thing)
      )
        triangles += addOtherHalf(state, openings[o], sight);
    }
  }
  return triangles;
}
