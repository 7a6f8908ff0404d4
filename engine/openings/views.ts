/**
 * Describes a camera's view, and a view beyond each opening in it. Which openings those are always comes from
 * portal culling, so that the limit on views falls on the same ones under every strategy.
 */
import {
  createVisibleRooms,
  cullFrustum,
  cullOpenings,
  cullPortals,
  type OpeningView,
  type OpeningViews,
  type VisibleRooms,
} from '../../cull/index.ts';
import { follow } from '../../cull/links.ts';
import { heightOver, isInShownRoom, placeOpening } from '../../cull/openings.ts';
import { showAllRooms } from '../../cull/visible.ts';
import {
  copy,
  cross,
  normalize,
  RADIANS,
  subtract,
  toWorld,
  vector,
} from '../../formats/geometry/in-place.ts';
import type { Camera } from '../api/game.ts';
import type { Eye } from '../renderer/eye.ts';
import { FLASHLIGHT_BIT, type OpeningList, type PlacedLight } from '../renderer/frame.ts';
import { createDrawnOpening, openingSteps } from '../renderer/openings.ts';
import { type CameraView, createView } from '../scene/camera-view.ts';
import { describeView } from '../scene/frame.ts';
import type { Internals, OpeningSteps } from '../scene/internals.ts';
import { chooseLights } from '../scene/lights.ts';
import type { ThingState } from '../scene/thing-state.ts';
import { graphOf } from '../scene/visibility.ts';
import { clipEye, moveEye, placeOutline } from './eyes.ts';
import { type Layout, type LiveOpening, layoutOf } from './layout.ts';
import { addOtherHalves, hides, narrowTo, type Sight } from './things.ts';

/** A view beyond an opening. Any opening may have it in the next frame. */
interface Beyond extends CameraView {
  openings: OpeningList[];
  /** Its rooms under a strategy that has no portals. */
  wideRooms: VisibleRooms;
  reflected: boolean;
  /** The flashlight, once that has come through a warp. */
  beam: Required<PlacedLight>;
  beamCarried: boolean;
}

/** What one eye of a camera keeps from frame to frame. */
interface Tree {
  rooms: VisibleRooms;
  found: OpeningViews;
  beyond: Beyond[];
}

const createList = (): OpeningList => ({ items: [], count: 0 });
const edges = [vector(), vector()];

export class OpeningScene implements OpeningSteps {
  readonly limits = { depth: 4 };
  showsMirrors = false;
  /** Says whether a door hides all of a warp from an eye. It is set when warps are shown. */
  isCovered: ((warp: LiveOpening, eye: ArrayLike<number>) => boolean) | undefined;
  readonly views: CameraView[] = [];

  readonly #scene: Internals;
  readonly #trees = new WeakMap<CameraView, Tree[]>();
  #sight: Sight | undefined;
  /** For each opening, its thing's state, and how often that had moved when the opening was placed. */
  #states: (ThingState | undefined)[] = [];
  #moves: number[] = [];
  #narrows = false;

  constructor(scene: Internals) {
    this.#scene = scene;
    const takeLevel = () => {
      scene.steps.openings = layoutOf(scene.game).openings.length ? openingSteps() : undefined;
    };
    takeLevel();
    scene.game.on('level', takeLevel);
    scene.game.on('beforeDraw', () => this.#listViews());
  }

  #listViews(): void {
    const { views } = this;
    const roots = this.#scene.views;
    let count = 0;
    for (let v = 0; v < roots.length; v++) {
      const trees = this.#trees.get(roots[v]);
      views[count++] = roots[v];
      for (let e = 0; trees && e < trees.length; e++) {
        for (let i = 0; i < trees[e].beyond.length; i++) {
          const beyond = trees[e].beyond[i];
          if (!beyond) continue;
          beyond.drawn &&= roots[v].drawn;
          views[count++] = beyond;
        }
      }
    }
    if (views.length !== count) views.length = count;
  }

  readonly #hides = (state: ThingState): boolean => hides(state, this.#sight as Sight, this.#narrows);

  #begin(view: CameraView, layout: Layout): Sight {
    if (this.#sight?.layout === layout) return this.#sight;
    const states = new Map(this.#scene.things.map((state) => [state.thing, state]));
    this.#states = layout.openings.map(({ thing }) => thing && states.get(thing));
    this.#moves = layout.openings.map(() => -1);
    const drawn = new Uint8Array(layout.openings.length);
    const showsWarps = !!this.isCovered;
    this.#sight = {
      layout,
      camera: view.camera,
      view,
      through: undefined,
      reflected: false,
      drawn,
      showsWarps,
    };
    return this.#sight;
  }

  /** Brings the openings up to date, and returns whether any is in a room that the view draws. */
  #refresh({ openings }: Layout, view: CameraView): boolean {
    let any = false;
    for (let index = 0; index < openings.length; index++) {
      const { placed, opening, thing } = openings[index];
      const state = this.#states[index];
      if (opening.to !== undefined) placed.shut = this.isCovered?.(openings[index], view.eyes[0].eye) ?? true;
      else placed.shut = !this.showsMirrors || thing?.visible === false;
      if (state && opening.to === undefined && state.moves !== this.#moves[index]) {
        const { corners, plane } = placed;
        this.#moves[index] = state.moves;
        for (let i = 0; i < corners.length; i++) toWorld(copy(corners[i], opening.corners[i]), state.thing);
        for (let i = 0; i < 2; i++)
          subtract(edges[i], corners[(((i + 1) * corners.length) / 3) | 0], corners[0]);
        normalize(cross(edges[0], edges[0], edges[1]));
        plane.set(edges[0]);
        placeOpening(this.#scene.game.level.graph, placed);
      }
      any ||= !placed.shut && isInShownRoom(placed, view.visible);
    }
    return any;
  }

  describe(view: CameraView, seconds: number): void {
    const scene = this.#scene;
    const layout = layoutOf(scene.game);
    if (!layout.openings.length) {
      describeView(scene, view, seconds);
      return;
    }
    const sight = this.#begin(view, layout);
    const graph = graphOf(scene);
    const any = this.#refresh(layout, view);
    const trees = this.#trees.get(view) ?? [];
    const { eyes } = view;
    this.#trees.set(view, trees);
    view.openings ??= [];
    sight.camera = view.camera;
    sight.drawn.fill(0);
    for (let e = 0; e < Math.max(eyes.length, trees.length); e++) {
      trees[e] ??= { rooms: createVisibleRooms(graph), found: { count: 0, views: [] }, beyond: [] };
      view.openings[e] ??= createList();
      const { rooms, found, beyond } = trees[e];
      for (let i = 0; i < beyond.length; i++) if (beyond[i]) beyond[i].drawn = false;
      found.count = view.openings[e].count = 0;
      if (!any || e >= eyes.length) continue;
      const own = view.visible === view.ownRooms && eyes.length === 1 && eyes === view.culledEyes;
      const known = own && view.visible.strategy === 'portal';
      if (!known) cullPortals(graph, eyes[e], rooms);
      cullOpenings(graph, layout.placed, eyes[e], known ? view.visible : rooms, found, this.limits);
      this.#markDrawn(found, -1);
    }
    this.#describeOne(view, undefined, false, seconds);
    for (let e = 0; e < eyes.length; e++)
      for (let i = 0; i < trees[e].found.count; i++) this.#describeBeyond(view, e, trees[e], i, seconds);
  }

  #markDrawn({ views, count }: OpeningViews, parent: number): void {
    const { drawn } = this.#sight as Sight;
    for (let i = 0; i < count; i++) if (views[i].parent === parent) drawn[views[i].opening] = 1;
  }

  #describeOne(
    view: CameraView,
    through: OpeningView | undefined,
    reflected: boolean,
    seconds: number,
  ): void {
    const scene = this.#scene;
    const sight = this.#sight as Sight;
    sight.view = view;
    sight.through = through;
    sight.reflected = reflected;
    this.#narrows = !!through && scene.options.cull.strategy !== 'none';
    if (through) narrowTo(through);
    view.hides = this.#hides;
    describeView(scene, view, seconds);
    if (sight.showsWarps) scene.triangles += addOtherHalves(scene, sight);
  }

  #createBeyond(camera: Camera): Beyond {
    const view = createView(this.#scene.game, { ...camera, pose: [-0, -0, -0, -0, -0] });
    const beam = { position: vector(), direction: vector(), color: vector(), range: 0.5, angle: 0.5 };
    const beyond = Object.assign(view, {
      openings: [createList()],
      wideRooms: view.ownRooms,
      reflected: false,
      beam,
      beamCarried: false,
      // Not the list that it is drawn with, so its props are not tested against the depth of another view.
      culledEyes: [view.eye],
    });
    this.views.push(beyond);
    return beyond;
  }

  #describeBeyond(
    root: CameraView,
    e: number,
    { found, beyond }: Tree,
    index: number,
    seconds: number,
  ): void {
    const sight = this.#sight as Sight;
    const through = found.views[index];
    const { placed, opening } = sight.layout.openings[through.opening];
    const parent = through.parent < 0 ? undefined : beyond[through.parent];
    const list = parent ? parent.openings[0] : (root.openings as OpeningList[])[e];
    list.items[list.count] ??= createDrawnOpening();
    const drawn = list.items[list.count++];
    placeOutline(drawn, through.outline, placed.plane, parent?.eye ?? root.eyes[e]);
    drawn.rect.set(through.rect);
    for (let c = 0; c < 3; c++) drawn.tint[c] = opening.tint ? opening.tint[c] : 1;
    drawn.fade = 0;
    drawn.view = undefined;
    if (through.ended) return;
    if (parent && through.depth === this.limits.depth) this.#fade(drawn, found, through);

    beyond[index] ??= this.#createBeyond(root.camera);
    const view = beyond[index];
    drawn.view = view;
    view.drawn = true;
    view.openings[0].count = 0;
    view.reflected = !!parent?.reflected || placed.exit === placed;
    aim(view, root.eyes[e], through);
    chooseLights(this.#scene.game, view);
    carryFlashlight(view, parent, root, placed.exit === placed ? undefined : placed.link);
    this.#cull(view, through);
    sight.drawn.fill(0);
    this.#markDrawn(found, index);
    this.#describeOne(view, through, view.reflected, seconds);
    clipEye(view.eye, through.clip);
  }

  /**
   * The last view is half faded. Behind a warp it comes clear as the player nears the first, and so is clear by
   * the time that crossing puts another beyond it.
   */
  #fade(drawn: { fade: number }, { views }: OpeningViews, last: OpeningView): void {
    let first = last;
    while (first.parent >= 0) first = views[first.parent];
    const { placed } = (this.#sight as Sight).layout;
    const length =
      heightOver(views[last.parent].clip, views[last.parent].eye) - heightOver(last.clip, last.eye);
    const share = -heightOver(first.clip, first.eye) / Math.max(length, 1);
    drawn.fade = placed[first.opening].exit === placed[first.opening] ? 0.5 : Math.max(0, Math.min(1, share));
  }

  #cull(view: Beyond, through: OpeningView): void {
    const scene = this.#scene;
    const { graph } = scene.game.level;
    const { strategy } = scene.options.cull;
    const wide = strategy === 'none' || strategy === 'frustum';
    view.visible = view.ownRooms = view.sights[0] = wide ? view.wideRooms : through.visible;
    if (strategy === 'none') showAllRooms(graph, view.visible);
    else if (wide) cullFrustum(graph, view.eye, view.visible);
    view.level?.begin(view.eye.eye, scene.tintCatchAll);
    view.level?.add(view.visible, wide ? null : view.eye);
    view.level?.end();
  }
}

function aim({ eye, camera: { pose } }: Beyond, from: Eye, through: OpeningView): void {
  moveEye(eye, from, through);
  for (let a = 0; a < 3; a++) pose[a] = eye.eye[a];
  pose[3] = Math.atan2(-eye.axes[6], -eye.axes[8]) / RADIANS;
  pose[4] = Math.asin(Math.max(-1, Math.min(1, eye.axes[7]))) / RADIANS;
}

/** A mirror shows the flashlight where it is. A warp, whose `link` is given, takes it along. */
function carryFlashlight(
  view: Beyond,
  parent: Beyond | undefined,
  root: CameraView,
  link?: Float64Array,
): void {
  const { flashlight } = parent ?? root;
  const { beam } = view;
  view.beamCarried = !!link || !!parent?.beamCarried;
  view.flashlight = flashlight;
  if (!flashlight?.direction || !view.beamCarried) return;
  view.lightMasks.addEverywhere(FLASHLIGHT_BIT);
  if (!link) return;
  follow(link, flashlight.position, 1, beam.position);
  follow(link, flashlight.direction, 0, beam.direction);
  beam.color = flashlight.color;
  beam.range = flashlight.range;
  beam.angle = flashlight.angle ?? beam.angle;
  view.flashlight = beam;
}
