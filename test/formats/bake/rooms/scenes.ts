/** Small scenes for the tests of rooms, and bakes that spend no time on light. */
import { layOutRooms } from '../../../../formats/bake/rooms/index.ts';
import { roomInput } from '../../../../formats/bake/rooms/input.ts';
import { createLister } from '../../../../formats/bake/rooms/listing.ts';
import { bakeScene } from '../../../../formats/bake/scene.ts';
import { emptyScene } from '../../../../formats/import/scene.ts';
import { rectangles } from '../../../support/maze.ts';

export const [PLASTER, GLASS, SHEET] = [0, 1, 2];

export const QUICK = { shadows: false, ambientOcclusion: 0, bounce: 0 };

export const bakeQuickly = (scene, settings = {}) => bakeScene(scene, { ...QUICK, ...settings });

export const inputOf = (scene, options = {}) =>
  roomInput(scene, { blocksSight: (material) => scene.materials[material].alpha === 'opaque', ...options });

/** The layout, with its lister's functions. */
export function layOut(scene, smallestGap = undefined) {
  const layout = layOutRooms(inputOf(scene, { smallestGap }));
  return { ...layout, ...createLister(layout) };
}

export function blankScene() {
  const scene = emptyScene('level.glb');
  scene.materials = [
    { name: 'plaster', color: [0.8, 0.8, 0.8, 1], alpha: 'opaque' },
    { name: 'glass', color: [0.5, 0.6, 1, 0.4], alpha: 'blend', doubleSided: true },
    { name: 'sheet', color: [0.8, 0.5, 0.3, 1], alpha: 'opaque', doubleSided: true },
  ];
  return scene;
}

/** A surface made by calling `build` with the rectangle collector. */
export function surface(name, material, build) {
  const mesh = rectangles();
  build(mesh);
  return mesh.surface(name, material);
}

/** A wall in the plane x = `x`, from z = 0 to 6 and 3 m high, with a gap from `z0` to `z1` up to `top`. */
export function wallWithGap(mesh, x, sign, [z0, z1, top]) {
  mesh.add([x, 0, 0], [x, 3, z0], 0, sign);
  mesh.add([x, 0, z1], [x, 3, 6], 0, sign);
  if (top < 3) mesh.add([x, top, z0], [x, 3, z1], 0, sign);
}

/** Two rooms of 6 × 3 × 6 m along x, parted by one double-sided sheet at x = 6 with a gap in it. */
export function twoRooms(gap = [2, 3, 2.2]) {
  const scene = blankScene();
  scene.surfaces = [
    surface('shell', PLASTER, (mesh) => mesh.box([0, 0, 0], [12, 3, 6], -1)),
    surface('partition', SHEET, (mesh) => wallWithGap(mesh, 6, 1, gap)),
  ];
  return scene;
}

export const doorway = (x = 6, [z0, z1, top] = [2, 3, 2.2]) => [
  [x, 0, z0],
  [x, 0, z1],
  [x, top, z1],
  [x, top, z0],
];

export function marked(scene, { inset = 0, portalAt = 6 } = {}) {
  const room = (name, from, to) => ({
    name,
    min: [from + inset, inset, inset],
    max: [to - inset, 3 - inset, 6 - inset],
  });
  scene.rooms = [room('west', 0, 6), room('east', 6, 12)];
  scene.portals = [{ name: 'arch', corners: doorway(portalAt) }];
  return scene;
}

export function addDoor(scene, min, max, material = PLASTER) {
  const name = `door${scene.entities.length}`;
  const model =
    scene.models.push({ name, surfaces: [surface(name, material, (mesh) => mesh.box(min, max))] }) - 1;
  const place = { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };
  scene.entities.push({ name, class: 'door', properties: {}, ...place, model, solid: true, door: true });
  return scene;
}

export function scaledBy(scene, factor) {
  for (const part of scene.surfaces) part.positions = part.positions.map((value) => value * factor);
  if (scene.spawn) scene.spawn.position = scene.spawn.position.map((value) => value * factor);
  return scene;
}
