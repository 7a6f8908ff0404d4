import { describe, expect, test } from 'vitest';
import { boxOf, boxOfSurfaces } from '../../../formats/geometry/box.ts';
import { compose, transformPoint } from '../../../formats/geometry/transform.ts';
import { dot, pointsOf } from '../../../formats/geometry/vector.ts';
import { seeded } from '../../support/random.ts';
import {
  CUBE,
  extent,
  gltf,
  names,
  normalOf,
  QUAD,
  rounded,
  spanOf,
  TRIANGLE,
  trianglesOf,
  turn,
} from './build.ts';

const bare = { material: undefined };

/** `make` gives each node's fields by its name. */
function level(make, settings = undefined) {
  const file = gltf();
  for (const [name, fields] of Object.entries(make(file))) file.node(name, fields);
  return file.read(settings);
}

describe('rooms', () => {
  test('the volume is the mesh, else the children, else the cube; size and offset override', async () => {
    const scene = await level(({ mesh, node }) => ({
      'box-room': { mesh: mesh(CUBE, bare), scale: [2, 1, 3] },
      'parent-ROOM.004': {
        scale: [1, 2, 1],
        children: [node('wall', { mesh: mesh(CUBE), translation: [10, 0, 0] })],
      },
      'empty-room': { translation: [0, 5, 0], scale: [2, 1, -3] },
      'sized-room': {
        translation: [0, 0, 20],
        rotation: turn(90),
        scale: [5, 5, 5],
        extras: { size: [4, 2, 6], offset: '1, 1, 0' },
      },
    }));
    expect(rounded(scene.rooms)).toEqual([
      { name: 'box', min: [-2, -1, -3], max: [2, 1, 3] },
      { name: 'parent', min: [9, -2, -1], max: [11, 2, 1] },
      { name: 'empty', min: [-2, 4, -3], max: [2, 6, 3] },
      { name: 'sized', min: [-3, 0, 17], max: [3, 2, 21] },
    ]);
    expect(scene.surfaces.map(({ object }) => object)).toEqual(['wall']);
  });

  test('any mesh but a plain box with no material is drawn too', async () => {
    const scene = await level(({ mesh }) => ({
      'painted-room': { mesh: mesh(CUBE) },
      'open-room': { mesh: mesh(CUBE.slice(18), bare) },
      'tapered-room': {
        mesh: mesh(
          pointsOf(CUBE).flatMap(([x, y, z]) => [x * (2 + y), y, z]),
          bare,
        ),
      },
    }));
    expect(scene.surfaces).toHaveLength(3);
  });

  test('a turned box is trimmed by its own faces', async () => {
    const [room] = (
      await level(({ mesh }) => ({
        'wing-room': { mesh: mesh(CUBE, bare), rotation: turn(45), scale: [4, 1, 1] },
      }))
    ).rooms;
    const holds = (point) => room.planes.every((plane) => dot(plane, point) <= plane[3]);
    expect(
      [
        [2.5, 0, -2.5],
        [2.5, 0, 2.5],
        [3, 0, -3],
      ].map(holds),
    ).toEqual([true, false, false]);
  });

  test('a floor takes its height from its children, and alone is refused', async () => {
    const floor = (file) => ({ mesh: file.mesh(QUAD), rotation: turn(-90, [1, 0, 0]) });
    const scene = await level((file) => ({
      'a-room': { ...floor(file), children: [file.node('lid', { mesh: 0, translation: [0, 0, 3] })] },
    }));
    expect(rounded(scene.rooms[0].max)).toEqual([1, 3, 1]);
    await expect(level((file) => ({ 'a-room': floor(file) }))).rejects.toThrow('the room "a-room" is flat');
  });

  test('duplicates keep their numbers, and a portal may name either', async () => {
    const scene = await level(() => ({
      'hall-room.002': {},
      'hall-room': {},
      'arch-portal': { extras: { roomA: 'Hall', roomB: { name: 'hall-room.002', type: 'Object' } } },
    }));
    expect(names(scene.rooms)).toEqual(['hall.002', 'hall']);
    expect(scene.portals).toMatchObject([{ name: 'arch', roomA: 'hall', roomB: 'hall.002' }]);
  });

  test('a room name that does not exist is an error', async () => {
    await expect(
      level(() => ({ 'hall-room': {}, 'arch-portal': { extras: { roomA: 'hal' } } })),
    ).rejects.toThrow(
      'level.gltf: portal "arch" names the room "hal", which does not exist. Did you mean "hall"?',
    );
  });
});

describe('openings', () => {
  test('a plane, a thin box and an empty give the same portal at any angle', async () => {
    const random = seeded(1);
    for (let round = 0; round < 40; round++) {
      const place = { rotation: [0, 0, 0, 0].map(() => random() - 0.5), translation: [random() * 50, 2, -7] };
      const scene = await level(({ mesh }) => ({
        'plane-portal': { ...place, mesh: mesh(QUAD), scale: [0.5, 1.2, 1] },
        'box-portal': { ...place, mesh: mesh(CUBE), scale: [0.5, 1.2, 0.1] },
        'empty-portal': { ...place, scale: [0.5, 1.2, 1].with(2, 0.3) },
        'sized-portal': { ...place, extras: { size: [1, 2.4] } },
      }));
      const matrix = compose({ position: place.translation, rotation: place.rotation, scale: [0.5, 1.2, 1] });
      const wanted = pointsOf(QUAD).map((point) => transformPoint(matrix, point));
      for (const { corners } of scene.portals) {
        expect(corners).toHaveLength(4);
        for (const point of wanted)
          expect(corners.some((corner) => Math.hypot(...corner.map((n, at) => n - point[at])) < 1e-3)).toBe(
            true,
          );
      }
      expect([scene.portals.length, scene.surfaces.length, scene.warnings.length]).toEqual([4, 0, 0]);
    }
  });

  test('an empty scaled to a doorway in width and height alone stands in its XY plane', async () => {
    const [portal] = (await level(() => ({ 'a-portal': { scale: [0.5, 1.1, 1] } }))).portals;
    expect(spanOf(portal)).toEqual({ min: [-0.5, -1.1, 0], max: [0.5, 1.1, 0] });
  });

  test('a squashed empty lies as it was squashed', async () => {
    const [portal] = (await level(() => ({ 'hatch-portal': { scale: [0.5, 0.1, 1] } }))).portals;
    expect(spanOf(portal)).toEqual({ min: [-0.5, 0, -1], max: [0.5, 0, 1] });
  });

  test('a room box that kept its material is named, since it blocks the portal', async () => {
    const { warnings } = await level(({ mesh }) => ({
      'hall-room': { mesh: mesh(CUBE) },
      'arch-portal': {},
    }));
    expect(warnings).toEqual([expect.stringContaining('"hall-room": a room box with a material is drawn')]);
  });

  test('a round portal of many corners becomes the rectangle around it', async () => {
    const rim = (at) => [Math.cos((at * Math.PI) / 32), Math.sin((at * Math.PI) / 32), 0];
    const disc = Array.from({ length: 64 }, (_, at) => [0, 0, 0, ...rim(at), ...rim(at + 1)]).flat();
    const [portal] = (await level(({ mesh }) => ({ 'a-portal': { mesh: mesh(disc) } }))).portals;
    expect([portal.corners.length, spanOf(portal)]).toEqual([4, { min: [-1, -1, 0], max: [1, 1, 0] }]);
  });

  test('a cube gets a warning, and a line an error', async () => {
    expect((await level(({ mesh }) => ({ 'a-portal': { mesh: mesh(CUBE) } }))).warnings.join()).toContain(
      '"a-portal" is not flat',
    );
    await expect(
      level(({ mesh }) => ({ 'a-portal': { mesh: mesh(QUAD), scale: [1, 0, 1] } })),
    ).rejects.toThrow('has no area');
  });

  test('a socket faces as its mesh does, and its wall shows from both sides', async () => {
    const scene = await level(({ mesh }) => ({
      'north-socket': { mesh: mesh(QUAD) },
      'south-socket': { mesh: mesh(QUAD, bare) },
    }));
    expect(rounded(normalOf(scene.sockets[0].corners))).toEqual([0, 0, 1]);
    expect(trianglesOf(scene.sockets[0].surfaces).map((corners) => normalOf(corners)[2])).toEqual([
      1, 1, -1, -1,
    ]);
    expect([scene.sockets[1].surfaces, scene.surfaces]).toEqual([[], []]);
  });
});

describe('props', () => {
  const drawn = ({ props, models }) =>
    props.flatMap((prop) =>
      trianglesOf(models[prop.model].surfaces)
        .flat()
        .map((point) => transformPoint(compose(prop), point)),
    );

  test('they stand where fixed geometry would, however they are mirrored, stretched or sheared', async () => {
    const random = seeded(2);
    const place = () => ({
      translation: [0, 0, 0].map(() => random() * 9),
      rotation: [0, 0, 0, 0].map(() => random() - 0.5),
      scale: [0, 0, 0].map(() => (random() < 0.3 ? -1 : 1) * 6 ** (random() * 2 - 1)),
    });
    for (let round = 0; round < 30; round++) {
      const [outer, own, inner] = [place(), place(), place()];
      const read = (name) =>
        level(
          ({ mesh, node }) => ({
            group: {
              ...outer,
              children: [
                node(name, { ...own, children: [node('part', { ...inner, mesh: mesh(TRIANGLE) })] }),
              ],
            },
          }),
          { scale: 1.5 },
        );
      const wanted = boxOfSurfaces((await read('thing')).surfaces);
      const found = boxOf(drawn(await read('thing-prop')));
      for (const side of ['min', 'max'])
        for (const axis of [0, 1, 2]) expect(found[side][axis]).toBeCloseTo(wanted[side][axis], 2);
    }
  });

  test('those that share meshes share a prototype', async () => {
    const scene = await level(({ mesh, node }) => {
      const [cube, lid] = [mesh(CUBE), mesh(QUAD)];
      const chest = (x) => ({
        mesh: cube,
        translation: [x, 0, 0],
        rotation: turn(x * 7),
        children: [node('lid', { mesh: lid, translation: [0, 1, 0] })],
      });
      return {
        'crate-prop': { mesh: cube },
        'crate-prop.001': { mesh: cube, translation: [4, 0, 0], rotation: turn(33), scale: [-2, 1, 1] },
        'ghost-prop': { mesh: cube, extras: { solid: 0 } },
        'chest-prop': chest(3),
        'chest.001-prop': chest(11),
      };
    });
    expect(scene.props.map(({ model, solid }) => [model, solid])).toEqual([
      [0, true],
      [0, true],
      [0, false],
      [1, true],
      [1, true],
    ]);
    expect(scene.models.map(({ name, meshes }) => [name, meshes])).toEqual([
      ['crate', undefined],
      ['chest', 2],
    ]);
    expect(scene.surfaces).toEqual([]);
  });

  test('a prototype made tiny and scaled up is stored at its size in the level', async () => {
    const scene = await level(({ mesh }) => ({
      'a-prop': { mesh: mesh(CUBE.map((n) => n / 1000)), scale: [500, 500, 500] },
    }));
    expect([extent(scene.models[0].surfaces).max, rounded(scene.props[0].scale)]).toEqual([
      [0.5, 0.5, 0.5],
      [1, 1, 1],
    ]);
  });

  test('EXT_mesh_gpu_instancing makes props', async () => {
    const scene = await level(({ mesh, accessor }) => {
      const attributes = {
        TRANSLATION: accessor([1, 0, 0, 2, 0, 0], 3),
        ROTATION: accessor([...turn(0), ...turn(90)], 4),
      };
      return {
        'grass-nocol': {
          mesh: mesh(TRIANGLE),
          translation: [0, 3, 0],
          extensions: { EXT_mesh_gpu_instancing: { attributes } },
        },
      };
    });
    expect(rounded(scene.props)).toEqual([
      { model: 0, solid: false, position: [1, 3, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] },
      { model: 0, solid: false, position: [2, 3, 0], rotation: rounded(turn(90)), scale: [1, 1, 1] },
    ]);
  });

  test('instances share the levels of detail of their node', async () => {
    const scene = await level(({ mesh, node, accessor }) => ({
      urn: {
        mesh: mesh(CUBE),
        translation: [0, 3, 0],
        extensions: {
          EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: accessor([1, 0, 0, 2, 0, 0], 3) } },
        },
        children: [node('urn-lod1', { mesh: mesh(TRIANGLE), extras: { size: 30 } })],
      },
    }));
    expect(scene.props.map(({ model }) => model)).toEqual([0, 0]);
    expect(scene.models[0].lods).toEqual([{ model: 1, size: 30 }]);
    expect(rounded([...scene.models[1].surfaces[0].positions])).toEqual(rounded([...TRIANGLE]));
  });

  test('children named as levels of detail become coarser models', async () => {
    const scene = await level(({ mesh, node }) => ({
      'urn-prop': {
        mesh: mesh(CUBE),
        extras: { smallSize: 2 },
        children: [
          node('urn_LOD2', { mesh: mesh(TRIANGLE) }),
          node('urn-lod1', { mesh: mesh(QUAD), extras: { size: 30 } }),
        ],
      },
    }));
    expect(scene.models[0]).toMatchObject({
      smallSize: 2,
      lods: [
        { model: 1, size: 30 },
        { model: 2, size: 15 },
      ],
    });
    expect(scene.models.map(({ surfaces }) => trianglesOf(surfaces).length)).toEqual([12, 2, 1]);
  });

  test('of fixed geometry only the finest level is drawn', async () => {
    const scene = await level(({ mesh }) => ({
      wall_LOD0: { mesh: mesh(CUBE) },
      wall_LOD1: { mesh: 0 },
      roof_LOD1: { mesh: 0 },
    }));
    expect(scene.surfaces.map(({ object }) => object)).toEqual(['wall_LOD0', 'roof_LOD1']);
  });
});

describe('entities', () => {
  test('a door has its own model about its hinge, with its children', async () => {
    const scene = await level(({ mesh, node }) => ({
      'gate-door': {
        mesh: mesh(QUAD),
        translation: [5, 0, 0],
        rotation: turn(90),
        scale: [2, 1, 1],
        children: [node('knob', { mesh: mesh(TRIANGLE) })],
      },
      'gate-door.001': { mesh: 0, extras: { class: 'vault', key: 'gold' } },
    }));
    expect(rounded(scene.entities)).toMatchObject([
      {
        name: 'gate',
        class: 'door',
        door: true,
        solid: true,
        model: 0,
        position: [5, 0, 0],
        rotation: rounded(turn(90)),
        scale: [1, 1, 1],
      },
      { name: 'gate.001', class: 'vault', door: true, model: 1, properties: { key: 'gold' } },
    ]);
    expect(extent(scene.models[0].surfaces)).toEqual({ min: [-2, -1, 0], max: [2, 1, 0] });
    expect([scene.models[0].surfaces.length, scene.surfaces.length, names(scene.models)]).toEqual([
      2,
      0,
      ['gate', 'gate.001'],
    ]);
  });

  test('a trigger is a volume that is not drawn', async () => {
    const scene = await level(
      ({ mesh }) => ({ 'trap-door-trigger': { mesh: mesh(CUBE), translation: [1, 1, 1] } }),
      { scale: 2 },
    );
    expect(scene.entities).toMatchObject([
      { name: 'trap-door', class: 'trigger', bounds: { min: [0, 0, 0], max: [4, 4, 4] } },
    ]);
    expect([scene.surfaces, scene.models]).toEqual([[], []]);
  });

  test('a class makes an entity with all its properties, under a name of its own', async () => {
    const file = gltf();
    const extras = { class: 'coin', worth: 5, tags: ['a', { b: null }] };
    const mesh = file.mesh(CUBE);
    for (const x of [1, 2]) file.node('coin', { extras, mesh, translation: [x, 0, 0] });
    expect((await file.read()).entities).toMatchObject([
      { name: 'coin', class: 'coin', properties: extras, model: 0 },
      { name: 'coin.001', class: 'coin', position: [2, 0, 0], model: 0 },
    ]);
  });

  test('-col is solid and unseen, -nocol the reverse, and children inherit', async () => {
    const scene = await level(({ mesh, node }) => ({
      'ramp-COL.002': { mesh: mesh(QUAD) },
      'ivy-nocol': { children: [node('leaf', { mesh: 0 })] },
      protocol: { mesh: 0 },
    }));
    expect(scene.surfaces.map(({ drawn, solid }) => [drawn, solid])).toEqual([
      [false, true],
      [true, false],
      [true, true],
    ]);
  });

  test('the spawn is the feet, facing along its −Z', async () => {
    expect(
      (await level(() => ({ 'Spawn.001': { translation: [1, 2, 3], rotation: turn(90) } }))).spawn,
    ).toEqual({ position: [1, 2, 3], yaw: 90 });
    const scene = await level(({ mesh }) => ({ spawn: { mesh: mesh(CUBE), translation: [0, 1, 0] } }));
    expect([scene.spawn.position, scene.surfaces]).toEqual([[0, 0, 0], []]);
  });

  test('a property of the wrong kind names its object', async () => {
    await expect(level(() => ({ 'a-room': { extras: { size: [1, 2] } } }))).rejects.toThrow(
      'the property "size" of "a-room" is [1,2], but must be 3 numbers',
    );
  });
});
