/** One camera's working state, which is also what the renderer is given for it. A load makes these again. */
import { createVisibleRooms, type VisibleRooms } from '../../cull/index.ts';
import type { Camera, Game } from '../api/game.ts';
import { createEye, type Eye } from '../renderer/eye.ts';
import { createDraw, type Draw, type DrawList, type DrawnModel, type FrameView } from '../renderer/frame.ts';
import type { Adjacency } from './adjacency.ts';
import { ClusterList } from './cluster-list.ts';
import { LightMasks } from './light-masks.ts';
import type { ThingState } from './thing-state.ts';

export interface CameraView extends FrameView {
  camera: Camera;
  /** Whether the last frame drew it. */
  drawn: boolean;
  /** The camera's own eye. */
  eye: Eye;
  /** The eyes that it was culled for: `eyes`, unless culling is frozen. */
  culledEyes: Eye[];
  /** The rooms that it draws: its own set, or the main camera's. */
  visible: VisibleRooms;
  ownRooms: VisibleRooms;
  /** What each eye that culls sees: `visible`, or the part of it that is in one of `eyeRooms`. */
  sights: VisibleRooms[];
  eyeRooms: VisibleRooms[];
  adjacency: Adjacency | undefined;
  level: ClusterList | undefined;
  /** At a fixed adjacency depth, covers for the portals to hidden rooms. */
  doorways: DrawnModel | undefined;
  lightMasks: LightMasks;
  /** The first `thingCount` are drawn, nearest first. */
  things: ThingState[];
  thingCount: number;
  /** On a level with mirrors or warps, says which things it leaves out. */
  hides?(state: ThingState): boolean;
}

export const createDrawList = (): DrawList => ({ items: [], count: 0 });

/** Adds to a list, with a draw from an earlier frame if there is one to use again. */
export function addDraw(list: DrawList, model: DrawnModel): Draw {
  list.items[list.count] ??= createDraw(model);
  const draw = list.items[list.count++];
  draw.model = model;
  return draw;
}

export function createView({ pack, level }: Game, camera: Camera): CameraView {
  const eye = createEye();
  const eyes = [eye];
  const ownRooms = createVisibleRooms(level.graph);
  const lightMasks = new LightMasks(level.graph, pack.level);
  return {
    camera,
    drawn: false,
    eye,
    eyes,
    culledEyes: eyes,
    visible: ownRooms,
    ownRooms,
    sights: [],
    eyeRooms: [],
    adjacency: undefined,
    level: pack.level && new ClusterList(pack.level, lightMasks),
    doorways: undefined,
    lightMasks,
    things: [],
    thingCount: 0,
    draws: {
      world: createDrawList(),
      sky: createDrawList(),
      front: createDrawList(),
      overlay: createDrawList(),
    },
    props: undefined,
    shadows: undefined,
    lights: [],
    lightCount: 0,
    flashlight: undefined,
  };
}
