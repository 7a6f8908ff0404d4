/** A game with no page and no renderer, and levels built of boxes, for tests of whatever moves. */
import { createRoomGraph } from '../../cull/index.ts';
import { createLamps } from '../../engine/core/lamps.ts';
import { createPlay } from '../../engine/play/play.ts';
import { EYE_HEIGHT, UNITS_PER_METRE, VERTEX_BYTES } from '../../formats/pack/layout.ts';

export const quad = (a, b, c, d) => [...a, ...b, ...c, ...a, ...c, ...d];

/** Twelve triangles, as a flat list of coordinates. */
export function box([x, y, z], [X, Y, Z]) {
  return [
    ...[x, X].flatMap((at) => quad([at, y, z], [at, Y, z], [at, Y, Z], [at, y, Z])),
    ...[y, Y].flatMap((at) => quad([x, at, z], [X, at, z], [X, at, Z], [x, at, Z])),
    ...[z, Z].flatMap((at) => quad([x, y, at], [X, y, at], [X, Y, at], [x, Y, at])),
  ];
}

export const ground = (size = 20) =>
  quad([-size, 0, -size], [size, 0, -size], [size, 0, size], [-size, 0, size]);

const toUnits = (coordinates) => Int32Array.from(coordinates, (value) => Math.round(value * UNITS_PER_METRE));

export function modelOf(coordinates) {
  const units = toUnits(coordinates);
  const words = new Int32Array(((units.length / 3) * VERTEX_BYTES) / 4);
  for (let at = 0; at < units.length; at += 3)
    words.set(units.subarray(at, at + 3), ((at / 3) * VERTEX_BYTES) / 4);
  const indices = Uint32Array.from({ length: units.length / 3 }, (_, index) => index);
  return { vertices: new Uint8Array(words.buffer), indices, materials: [{ name: 'plain' }] };
}

/** Each entity may have a `shape`: the triangles of its model, which is solid unless it says otherwise. */
export function packOf(triangles, { entities = [], rooms = [], portals = [], feet = [0, 0, 0] } = {}) {
  const models = new Map();
  const placed = entities.map(({ shape, ...entity }, index) => {
    const name = entity.name ?? `entity${index}`;
    if (shape) models.set(name, modelOf(shape));
    const look = shape ? { model: name, solid: true } : {};
    return {
      name,
      position: [0, 0, 0],
      rotation: [0, 0, 0, 1],
      scale: [1, 1, 1],
      properties: {},
      ...look,
      ...entity,
    };
  });
  const spawn = [feet[0], feet[1] + EYE_HEIGHT, feet[2], 0, 0];
  const { vertices, indices, materials } = modelOf([]);
  return {
    level: {
      vertices,
      indices,
      materials,
      collision: toUnits(triangles),
      spawn,
      rooms,
      portals,
      sockets: [],
    },
    entities: placed,
    models,
  };
}

/** As much of `createGame` as the loop and the kit touch. */
export function playOn(firstPack, ...plugins) {
  const things = [];
  const listeners = {};
  const emit = (name, a, b) => {
    const list = listeners[name];
    for (let index = 0; list && index < list.length; index++) list[index](a, b);
  };
  const camera = { pose: [0, 0, 0, 0, 0], fov: null };
  const { play, world, avatar, driver, load, aim, shutPortals } = createPlay({
    things,
    pose: camera.pose,
    emit,
    draw() {
      shutPortals();
      emit('drawn');
    },
    drawnWhole: () => true,
  });
  const state = { lamps: new Map() };
  const game = Object.assign(play, {
    lamps: createLamps(state),
    things,
    camera,
    pack: { entities: [], models: new Map() },
    center: null,
    world,
    avatar,
    driver,
    controls: driver.controls,
    draw() {
      aim();
      shutPortals();
    },
    emit,
    on(name, listener) {
      listeners[name] = [...(listeners[name] ?? []), listener];
      return () => {
        listeners[name] = listeners[name].filter((other) => other !== listener);
      };
    },
    roomAt: (point) =>
      game.level.rooms.find(({ min, max }) =>
        min.every((low, axis) => low <= point[axis] && point[axis] <= max[axis]),
      ),
    addThing(model, placement) {
      const geometry = typeof model === 'string' ? game.pack.models.get(model) : model;
      const thing = {
        position: [0, 0, 0],
        rotation: [0, 0, 0, 1],
        scale: [1, 1, 1],
        visible: true,
        geometry,
        ...placement,
      };
      thing.remove = () => {
        things.splice(things.indexOf(thing), 1);
        thing.visible = false;
      };
      things.push(thing);
      return thing;
    },
    load(pack, keepPlace = false) {
      if (game.level) emit('unload');
      things.splice(0, Infinity, ...things.filter(({ entity }) => !entity));
      for (const entity of pack.entities.filter(({ model }) => model)) {
        const { position, rotation, scale, model, solid } = JSON.parse(JSON.stringify(entity));
        game.addThing(pack.models.get(model), { position, rotation, scale, model, solid, entity });
      }
      const { rooms = [], portals = [] } = pack.level ?? {};
      game.pack = pack;
      state.lamps = new Map(pack.level?.lamps?.map(({ name, brightness = 1 }) => [name, { brightness }]));
      game.level = { rooms, portals, graph: createRoomGraph(rooms, portals) };
      load(pack, game.level.graph, keepPlace);
      emit('level', game.level, { keepPlace });
    },
  });
  for (const plugin of plugins) plugin(game);
  game.load(firstPack);
  return game;
}

/** Holds controls down for a number of seconds. */
export function hold(game, controls, seconds) {
  for (const control of controls.split(' ')) game.input.feed(control, 1);
  game.step(Math.round(seconds * 60));
  for (const control of controls.split(' ')) game.input.feed(control, 0);
}

/** Collects the arguments of an event. */
export function record(game, name) {
  const calls = [];
  game.on(name, (...details) => calls.push(details));
  return calls;
}
