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
import type { Camera, Game, Strategy } from '../api/game.ts';
import { ClusterList } from '../renderer/cluster-list.ts';
import { createEye } from '../renderer/eye.ts';
import { Adjacency } from './adjacency.ts';
import type { CameraView, Internals } from './internals.ts';
import { doorwayModel } from './shapes.ts';

export function createView({ pack, level }: Game, camera: Camera, index: number): CameraView {
  const eye = createEye();
  const ownRooms = createVisibleRooms(level.graph);
  return {
    camera,
    index,
    eye,
    culled: eye,
    eyes: [eye],
    visible: ownRooms,
    ownRooms,
    spareRooms: undefined,
    adjacency: undefined,
    clusters: pack.level && new ClusterList(pack.level),
    doorways: undefined,
    things: [],
    thingCount: 0,
  };
}

const openGraphs = new WeakMap<RoomGraph, RoomGraph>();

/** The graph that culling walks: the level's, or with `closedDoors` off a copy in which nothing is shut. */
function graphOf({ game, options }: Internals): RoomGraph {
  const { graph } = game.level;
  if (options.cull.closedDoors) return graph;
  if (!openGraphs.has(graph)) openGraphs.set(graph, { ...graph, shut: new Uint8Array(graph.shut.length) });
  return openGraphs.get(graph) as RoomGraph;
}

export function cullView(state: Internals, view: CameraView): void {
  const { game, options, tintCatchAll } = state;
  const { clusters, eyes } = view;
  const main = state.views[0];
  const { strategy } = options.cull;
  clusters?.begin(eyes[0].eye);

  if (view !== main && !options.cull.perCamera) {
    view.visible = main.visible;
    view.doorways = main.doorways;
    // So that an adjacency walk of its own is not taken to be current later.
    clearVisible(view.ownRooms, 'none');
    clusters?.add(view.visible, null, tintCatchAll);
  } else {
    view.visible = view.ownRooms;
    const walked = !game.strategy && strategy === 'adjacency' && cullByAdjacency(state, view);
    if (!walked) view.doorways = undefined;
    if (game.strategy) cullByOwnStrategy(game, game.strategy, view);
    else if (strategy === 'none') showAllRooms(game.level.graph, view.visible);
    else if (!walked) cullEachEye(state, view, strategy === 'portal');
    if (game.strategy || strategy !== 'portal') clusters?.add(view.visible, null, tintCatchAll);
  }
  clusters?.end();
}

/** Portals or the frustum, which depend on where each eye looks. A pair of eyes draws the union. */
function cullEachEye(state: Internals, view: CameraView, portals: boolean): void {
  const graph = graphOf(state);
  const { eyes, visible } = view;
  for (let e = 0; e < eyes.length; e++) {
    let out = visible;
    if (e) out = view.spareRooms ??= createVisibleRooms(graph);
    if (portals) {
      cullPortals(graph, eyes[e], out);
      view.clusters?.add(out, eyes[e], state.tintCatchAll);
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
function cullByAdjacency(state: Internals, view: CameraView): boolean {
  const graph = graphOf(state);
  const { depth } = state.options.cull;
  const named = view.index === 0 && state.game.center !== null;
  view.adjacency ??= new Adjacency(graph);
  const { adjacency, eyes } = view;
  adjacency.begin();
  const centred = named && adjacency.startAt(graph, state.rooms.centre);
  if (!centred || depth === 'auto') {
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

function cullByOwnStrategy(game: Game, strategy: Strategy, { visible, eyes }: CameraView): void {
  clearVisible(visible, 'none');
  for (let e = 0; e < eyes.length; e++) {
    filling = visible;
    strategy.cull(game.level, eyes[e], show);
  }
}
