/** A portal is shut only while its doors really cover it: whatever a game or a mod does to them, there is no hole. */
import { expect, test } from 'vitest';
import { bakeLevel } from '../../../formats/baker.ts';
import { diskFiles } from '../../../formats/cli/sources.ts';
import { changesOver } from '../../../formats/pack/changes.ts';
import { joinPacks, mergePacks, readPack, writePack } from '../../../formats/pack/index.ts';
import { playOn } from '../../support/play.ts';
import { useStage } from '../use-stage.ts';

const inPage = useStage(() => {
  const leaf = (left, right, face = {}) => ({
    ...lib.handGeometry(
      lib.boxFaces([left, 0, -0.02], [right, 2.1, 0.02], { color: [255, 255, 0], ...face }),
    ),
    lit: true,
  });
  const bars = [-0.5, 0, 0.4].flatMap((x) =>
    lib.boxFaces([x, 0, -0.02], [x + 0.1, 2.1, 0.02], { color: [255, 0, 0] }),
  );

  /** Three rooms in a row. The first doorway has one leaf, and the second has two. */
  window.house = () => {
    const models = {
      half: leaf(-0.6, 0),
      grate: lib.handGeometry(bars),
      glass: leaf(-0.6, 0.6, { material: { blend: 0 } }),
    };
    const pack = lib.corridor(3, { doors: [0, 1], models });
    const [single, pair] = pack.entities;
    pack.entities = [
      single,
      { ...pair, model: 'half' },
      { ...pair, name: 'other', model: 'half', position: [0.6, 0, -7.9] },
    ];
    return pack;
  };

  /** Changes that suit a thing and an entity alike. */
  window.moves = (random) => [
    (door) => (door.position[1] += 0.2 + random()),
    (door) => (door.position[0] += (0.3 + random()) * Math.sign(random() - 0.5)),
    (door) => (door.position = [0, 0, -random() * 3]),
    (door) => (door.scale = [1, 1, 1].with(random() < 0.5 ? 0 : 1, random() * 0.7)),
    (door) => (door.rotation = [0, Math.sin(0.7), 0, Math.cos(0.7)]),
  ];

  /** From the room in front of a door: whether the portal was shut, and the holes against a frame with no culling. */
  window.inspect = (game, random, door) => {
    const portal = Math.min(door, 1);
    const pose = [random() - 0.5, 0.6 + random(), -4 * portal - 1 - random(), random() * 20 - 10, 0];
    const [culled, whole] = [random() < 0.5 ? 'portal' : 'adjacency', 'none'].map((strategy) => {
      game.setOptions({ cull: { strategy } });
      return lib.shoot(game, pose);
    });
    return { shut: game.level.graph.shut[portal], holes: lib.compare(culled, whole).holes };
  };
});
const SMALL = { resolution: [96, 72] };
const OPEN = { shut: 0, holes: 0 };

test('doors that code moves, scales, swaps, bends or hides leave no hole, and shut again when put back', async () => {
  const { changed, restored } = await inPage(async (options) => {
    const random = lib.seeded(14);
    const game = await lib.stage(house(), options);
    const changes = [
      ...moves(random),
      (thing) => (thing.visible = false),
      (thing) => (thing.hiddenFrom = game.camera),
      (thing) => thing.show('grate'),
      (thing) => thing.show('glass'),
    ];
    const seen = { changed: [], restored: [] };
    for (let round = 0; round < changes.length * 3; round++) {
      const door = Math.floor(round / changes.length);
      const { thing } = game.doors[door];
      changes[round % changes.length](thing);
      seen.changed.push(inspect(game, random, door));
      const { position, rotation, scale, model } = structuredClone(thing.entity);
      Object.assign(thing, { position, rotation, scale, visible: true, hiddenFrom: null }).show(model);
      seen.restored.push(inspect(game, random, door));
    }
    const stop = game.on('beforeDraw', () => {
      game.doors[0].thing.position[1] = 1;
    });
    seen.changed.push(inspect(game, random, 0));
    stop();
    game.doors[0].thing.position[1] = 0;
    const [bent, removed] = game.doors.map(({ thing }) => thing);
    bent.setVertices(new Uint8Array(bent.geometry.vertices.length));
    removed.remove();
    removed.visible = true;
    seen.changed.push(inspect(game, random, 0), inspect(game, random, 1));
    return seen;
  }, SMALL);
  expect(changed).toEqual(Array(30).fill(OPEN));
  expect(restored).toEqual(Array(27).fill({ shut: 1, holes: 0 }));
});

test('nor do doors that a mod moves, scales, swaps or removes; a mod that only locks one keeps its portal shut', async () => {
  const { changed, locked } = await inPage(async (options) => {
    const random = lib.seeded(15);
    const game = await lib.stage(house(), options);
    const changes = [
      ...moves(random),
      (entity) => (entity.model = 'grate'),
      (entity) => (entity.model = undefined),
      (entity) => (entity.portals = []),
      (entity, mod) => (mod.about.removes = [entity.name]),
      (entity, mod) => mod.models.set(entity.model, house().models.get('grate')),
      (entity, mod) =>
        mod.models.set(entity.model, {
          ...house().models.get(entity.model),
          materials: house().models.get('glass').materials,
        }),
    ];
    async function load(door, change) {
      const mod = {
        ...lib.handPack({}),
        level: undefined,
        about: { name: 'mod' },
        entities: [house().entities[door]],
      };
      change(mod.entities[0], mod);
      await game.load([house(), mod]);
      return inspect(game, random, door);
    }
    const seen = { changed: [], locked: await load(0, (entity) => (entity.properties.locked = true)) };
    for (const door of [0, 1 + Math.round(random())])
      for (const change of changes) seen.changed.push(await load(door, change));
    return seen;
  }, SMALL);
  expect(changed).toEqual(Array(22).fill(OPEN));
  expect(locked).toEqual({ shut: 1, holes: 0 });
});

test('a baked door that is raised in the pack itself, or by a mod made of that edit, shuts nothing', async () => {
  const bytes = writePack((await bakeLevel('test/fixtures/door.map', diskFiles())).pack);
  const shut = (...packs) => playOn(mergePacks(packs)).level.graph.shut.reduce((sum, one) => sum + one, 0);
  const edited = readPack(bytes);
  edited.entities.find(({ name }) => name === 'gate').position[1] += 1.5;
  const base = readPack(bytes);
  expect([shut(base), shut(readPack(writePack(edited))), shut(base, changesOver(base, edited))]).toEqual([
    1, 0, 0,
  ]);

  // Its checksum must outlast the turn and the shift of a join.
  expect(shut(joinPacks(base, [{ pack: readPack(bytes), socket: 'east', to: 'east', name: 'twin' }]))).toBe(
    2,
  );
});
