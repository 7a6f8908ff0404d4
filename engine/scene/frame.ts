/** One frame: aim the cameras, cull for each, describe what is left to the renderer, and tell the game what changed. */
import { ROOM_TOLERANCE } from '../../cull/locate.ts';
import { toRgb } from '../../formats/pack/color.ts';
import { aimCamera, createEye } from '../renderer/eye.ts';
import type { Frame } from '../renderer/frame.ts';
import { addDraw, type CameraView } from './camera-view.ts';
import type { Internals } from './internals.ts';
import { chooseLights } from './lights.ts';
import { listCasters, listThings, refreshThings } from './list-things.ts';
import { getReady, SPECK } from './readiness.ts';
import { cullView } from './visibility.ts';

export const createFrame = (look: Frame['look'], fade: Frame['fade']): Frame => ({
  number: 0,
  time: 0,
  size: [1, 1],
  look,
  fogColor: [0, 0, 0],
  views: [],
  headset: null,
  fade,
  overlays: [],
  textures: [],
  effects: [],
});

/** Shortening a list frees its storage, so it is done only when it must be. */
function trim(list: unknown[], length: number): void {
  if (list.length !== length) list.length = length;
}

function beginFrame(scene: Internals): void {
  const { game, frame, headset } = scene;
  scene.options = headset ? scene.headsetOptions : game.options;
  frame.number++;
  frame.size = game.size;
  const { look } = scene.options;
  if (look !== frame.look || frame.number === 1)
    frame.fogColor = look.fog ? toRgb(look.fog.color, 'fog') : [0, 0, 0];
  frame.look = look;
  frame.fade = game.fade;
  frame.headset = headset;
  frame.overlays[0] = scene.overlay;
  if (headset?.meter) frame.overlays[1] = headset.meter;
  else trim(frame.overlays, 1);
}

/** `playing` is whether the loop draws it, so that more frames will follow. */
export function drawFrame(scene: Internals, seconds: number, playing: boolean): void {
  const { game, renderer, frame, views, rooms } = scene;
  if (!renderer) return;
  scene.emit('beforeDraw');
  scene.loop.shutPortals();
  beginFrame(scene);
  rooms.placeCenter(game);
  refreshThings(scene);
  for (let v = 0; v < views.length; v++) aim(scene, views[v], v === 0);

  scene.triangles = 0;
  scene.lampLight?.beforeFrame();
  scene.props.beginFrame(scene.options.props, renderer);
  let count = 0;
  for (let v = 0; v < views.length; v++) {
    const view = views[v];
    const texture = scene.cameraTextures.get(view.camera);
    if (texture) view.drawn &&= texture.inSight();
    // The main camera is culled even when it is not drawn, since the others may share its rooms.
    if (view.drawn || v === 0) {
      chooseLights(game, view);
      cullView(scene, view);
    }
    if (view.drawn && scene.openings) scene.openings.describe(view, seconds);
    else if (view.drawn) describeView(scene, view, seconds);
    if (texture) {
      texture.source = view.drawn ? view : null;
      texture.revision = frame.number;
    } else if (view.drawn) frame.views[count++] = view;
  }
  trim(frame.views, count);
  scene.strategy = game.strategy?.name ?? views[0].visible.strategy;
  rooms.record(scene.openings?.views ?? views);

  getReady(scene, renderer, playing);
  renderer.draw(frame);
  rooms.announce(game.level.rooms, scene.emit);
  scene.emit('drawn');
}

function aim(scene: Internals, view: CameraView, main: boolean): void {
  const { game, headset, options } = scene;
  const { camera } = view;
  const texture = scene.cameraTextures.get(camera);
  view.drawn = headset && !texture ? main : camera.active;
  if (headset && main) view.eyes = view.culledEyes = headset.eyes;
  else {
    const frozen = main && scene.frozen;
    if (frozen && view.culledEyes[0] === view.eye) {
      // An eye that has never been aimed, as after a load, freezes where the camera is now.
      if (!view.eye.lens[0]) aimCamera(view.eye, camera, game.size, options);
      view.eye = createEye();
    }
    if (view.eyes[0] !== view.eye) view.eyes = [view.eye];
    if (!frozen) view.culledEyes = view.eyes;
    aimCamera(view.eye, camera, texture?.size ?? game.size, options);
  }
  for (let e = 0; view.drawn && e < view.eyes.length; e++) openDoorsAt(scene, view.eyes[e].eye);
}

/** The near plane cuts a hole in a door that the eye is pressed against, so there the door hides nothing. */
function openDoorsAt({ things, game }: Internals, eye: Float64Array): void {
  for (let i = 0; i < things.length; i++) {
    const { box, thing } = things[i];
    const portals = thing.entity?.portals;
    let touches = portals !== undefined;
    for (let a = 0; touches && a < 3; a++)
      touches = eye[a] > box[a] - ROOM_TOLERANCE && eye[a] < box[3 + a] + ROOM_TOLERANCE;
    for (let p = 0; touches && portals && p < portals.length; p++) game.level.graph.shut[portals[p]] = 0;
  }
}

export function describeView(scene: Internals, view: CameraView, seconds: number): void {
  const { props, options, frame, headset, game } = scene;
  scene.triangles += (view.level?.indexCount ?? 0) / 3 + listThings(scene, view);
  const sunPlanes = props.aimShadows(view, options.look.shadows);
  if (view.shadows) listCasters(scene, view, sunPlanes, view.shadows.casters);
  scene.triangles += props.select(view, frame.number, seconds, !!headset && view.camera === game.camera);
  if (view.props) scene.lampLight?.lightProps(view.props);
}

/**
 * Draws a speck before there is a level. A driver compiles a program at its first draw, apart from the page, so
 * the usual ones are then compiled while the packs download and inflate.
 */
export function warmUp(scene: Internals): void {
  const { renderer, frame, views } = scene;
  beginFrame(scene);
  // An empty frame comes first, since linking its program later would make the page wait for the speck's.
  renderer?.draw(frame);
  aim(scene, views[0], true);
  addDraw(views[0].draws.world, SPECK).scale.fill(0);
  frame.views[0] = views[0];
  renderer?.draw(frame);
  renderer?.device.flush();
}
