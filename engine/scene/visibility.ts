/** Runs the chosen strategy for a camera, and lists the clusters that it draws. */
import {
  createVisibleRooms,
  cullFrustum,
  cullPortals,
  type RoomGraph,
  type VisibleRooms,
} from '../../cull/index.ts';
import { narrowRooms } from '../../cull/narrow.ts';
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
    const visible = view.ownRooms;
    view.visible = visible;
    const walked = !game.strategy && strategy === 'adjacency' && cullByAdjacency(scene, view);
    if (!walked) view.doorways = undefined;
    for (let e = 0; e < eyes.length; e++) view.sights[e] = visible;
    if (game.strategy) cullByOwnStrategy(game, game.strategy, view);
    else if (strategy === 'none') showAllRooms(game.level.graph, visible);
    else if (!walked) cullEachEye(scene, view, strategy === 'portal');
    // A fixed depth may show rooms that no portal does, as from a camera above them.
    else if (options.cull.depth === 'auto') narrowForEachEye(scene, view);
    if (walked || visible.strategy === 'portal')
      for (let e = 0; e < eyes.length; e++) level?.add(view.sights[e], eyes[e]);
    else level?.add(visible, null);
  }
  level?.end();
}

/** Gives an eye a set of rooms to itself. */
function ownSight(graph: RoomGraph, { sights, eyeRooms }: CameraView, e: number): VisibleRooms {
  eyeRooms[e] ??= createVisibleRooms(graph);
  sights[e] = eyeRooms[e];
  return sights[e];
}

/** Portals or the frustum, which depend on where each eye looks. A pair of eyes draws the union. */
function cullEachEye(scene: Internals, view: CameraView, portals: boolean): void {
  const graph = graphOf(scene);
  const { culledEyes: eyes, visible } = view;
  for (let e = 0; e < eyes.length; e++) {
    const sight = eyes.length > 1 ? ownSight(graph, view, e) : visible;
    (portals ? cullPortals : cullFrustum)(graph, eyes[e], sight);
    if (sight === visible) return;
    if (!e) clearVisible(visible, sight.strategy);
    // A rectangle belongs to one eye, so in the union every room is seen through the whole view.
    for (let i = 0; i < sight.count; i++) showRoom(visible, sight.rooms[i]);
  }
}

function narrowForEachEye(scene: Internals, view: CameraView): void {
  const graph = graphOf(scene);
  const { culledEyes: eyes, visible, adjacency } = view;
  for (let e = 0; adjacency && e < eyes.length; e++)
    narrowRooms(graph, eyes[e], visible, adjacency.startCount, ownSight(graph, view, e));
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
