/** Runs the chosen strategy for a camera, and lists the clusters that it draws. */
import {
  createVisibleRooms,
  cullFrustum,
  cullPortals,
  type RoomGraph,
  type VisibleRooms,
} from '../../cull/index.ts';
import { clearVisible, showAllRooms, showRoom } from '../../cull/visible.ts';
import { InputError } from '../../formats/pack/error.ts';
import type { Game, Strategy } from '../api/game.ts';
import { safeNear } from '../renderer/eye.ts';
import { Adjacency } from './adjacency.ts';
import type { CameraView } from './camera-view.ts';
import { doorwayModel } from './doorways.ts';
import type { Internals } from './internals.ts';

const openGraphs = new WeakMap<RoomGraph, RoomGraph>();

/** The graph that culling walks: the level's, or with `closedDoors` off a copy in which nothing is shut. */
export function graphOf({ game, options }: Internals): RoomGraph {
  const { graph } = game.level;
  if (options.cull.closedDoors) return graph;
  if (!openGraphs.has(graph)) openGraphs.set(graph, { ...graph, shut: new Uint8Array(graph.shut.length) });
  return openGraphs.get(graph) as RoomGraph;
}

export function cullView(scene: Internals, view: CameraView): void {
  const { game, options, tintCatchAll } = scene;
  const { level, culledEyes: eyes } = view;
  const main = scene.views[0];
  let { strategy } = options.cull;
  // A near plane that reaches past the tolerance of a room cuts its walls away, and shows what no portal does.
  if (strategy !== 'none' && eyes[0].near > safeNear(eyes[0])) strategy = 'frustum';
  level?.begin(eyes[0].eye, tintCatchAll);

  if (view !== main && !options.cull.perCamera && !scene.cameraTextures.has(view.camera)) {
    view.visible = main.visible;
    view.doorways = main.doorways;
    // So that an adjacency walk of its own is not taken to be current later.
    clearVisible(view.ownRooms, 'none');
    level?.add(view.visible, null);
  } else {
    view.visible = view.ownRooms;
    const walked = !game.strategy && strategy === 'adjacency' && cullByAdjacency(scene, view);
    if (!walked) view.doorways = undefined;
    if (game.strategy) cullByOwnStrategy(game, game.strategy, view);
    else if (strategy === 'none') showAllRooms(game.level.graph, view.visible);
    else if (!walked) cullEachEye(scene, view, strategy === 'portal');
    if (walked) for (let e = 0; e < eyes.length; e++) level?.add(view.visible, eyes[e]);
    else if (game.strategy || strategy !== 'portal') level?.add(view.visible, null);
  }
  level?.end();
}

/** Portals or the frustum, which depend on where each eye looks. A pair of eyes draws the union. */
function cullEachEye(scene: Internals, view: CameraView, portals: boolean): void {
  const graph = graphOf(scene);
  const { culledEyes: eyes, visible } = view;
  for (let e = 0; e < eyes.length; e++) {
    let out = visible;
    if (e) out = view.spareRooms ??= createVisibleRooms(graph);
    if (portals) {
      cullPortals(graph, eyes[e], out);
      view.level?.add(out, eyes[e]);
    } else cullFrustum(graph, eyes[e], out);
    if (e) addRooms(visible, out);
  }
}

/** A rectangle belongs to one eye, so in a union every room is seen through the whole view. */
function addRooms(union: VisibleRooms, other: VisibleRooms): void {
  for (let i = 0; i < union.count; i++) showRoom(union, union.rooms[i]);
  for (let i = 0; i < other.count; i++) showRoom(union, other.rooms[i]);
}

/** Returns false where there is no room to start from, and the frustum must serve. */
function cullByAdjacency(scene: Internals, view: CameraView): boolean {
  const graph = graphOf(scene);
  const { depth } = scene.options.cull;
  const named = view === scene.views[0] && scene.game.center !== null;
  view.adjacency ??= new Adjacency(graph);
  const { adjacency, culledEyes: eyes } = view;
  adjacency.begin();
  const centered = named && adjacency.startAt(graph, scene.rooms.center);
  if (!centered || depth === 'auto') {
    for (let e = 0; e < eyes.length; e++) if (!adjacency.startAt(graph, eyes[e].eye)) return false;
  }
  if (adjacency.walk(graph, depth, view.visible)) {
    view.doorways = depth === 'auto' ? undefined : doorwayModel(graph, view.visible);
  }
  return true;
}

let filling: VisibleRooms;

function show(room: number): void {
  if (filling.shown[room] === undefined) {
    throw new InputError('strategy', `showed room ${room}. Pass an index into level.rooms.`);
  }
  showRoom(filling, room);
}

function cullByOwnStrategy(game: Game, strategy: Strategy, { visible, culledEyes: eyes }: CameraView): void {
  clearVisible(visible, 'none');
  for (let e = 0; e < eyes.length; e++) {
    filling = visible;
    strategy.cull(game.level, eyes[e], show);
  }
}
