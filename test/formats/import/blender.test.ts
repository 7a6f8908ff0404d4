import { describe, expect, test } from 'vitest';
import { diskFiles } from '../../../formats/cli/sources.ts';
import { pointsOf } from '../../../formats/geometry/vector.ts';
import { importLevel } from '../../../formats/import/level.ts';
import { names, rounded, spanOf } from './build.ts';

describe('the house from Blender', () => {
  const house = async (name) =>
    (await importLevel(`${import.meta.dirname}/../../fixtures/${name}`, diskFiles())).scene;
  const byName = (list) => Object.fromEntries(list.map((item) => [item.name, item]));

  test('the default export has every marker, and warns of both checkboxes', async () => {
    const scene = await house('house-default.glb');
    expect(rounded(byName(scene.rooms))).toMatchObject({
      hall: { min: [-3, 0, -3], max: [3, 3, 3] },
      Study: { min: [-3, 0, -8], max: [3, 3, -3] },
      store: { min: [3, 0, -3], max: [8, 3, 3] },
    });
    expect(spanOf(byName(scene.portals).arch)).toEqual({ min: [-0.6, 0, -3], max: [0.6, 2.2, -3] });
    expect(spanOf(byName(scene.portals).gap)).toEqual({ min: [3, 0, -0.5], max: [3, 2.2, 0.5] });
    expect(scene.spawn).toEqual({ position: [0, 0, 2], yaw: 0 });
    expect(new Set(scene.props.map(({ model }) => model)).size).toBe(1);
    expect(scene.materials.every(({ doubleSided }) => doubleSided)).toBe(true);
    expect(scene.warnings).toEqual([
      expect.stringContaining('Punctual Lights'),
      expect.stringContaining('Custom Properties'),
    ]);
  });

  test('with both ticked it has its lamps and properties, and no warning', async () => {
    const scene = await house('house.glb');
    expect(names(scene.lights).sort()).toEqual(['hall lamp', 'store lamp', 'study lamp']);
    expect(byName(scene.entities)).toMatchObject({
      key: { class: 'pickup' },
      store: { door: true, properties: { key: 'brass' } },
    });
    expect(byName(scene.portals).gap).toMatchObject({ roomA: 'hall', roomB: 'store' });
    expect(scene.warnings).toEqual([]);
  });

  test('its OBJ has the same walls, textured the same way up', async () => {
    const corners = ({ surfaces }) =>
      new Set(
        surfaces.flatMap(({ positions, uvs }) =>
          pointsOf(positions).map((point, at) =>
            String(rounded([...point, ...uvs.slice(at * 2, at * 2 + 2)])),
          ),
        ),
      );
    const [obj, glb] = [await house('house.obj'), await house('house.glb')];
    expect(corners(obj)).toEqual(corners(glb));
    expect([names(obj.rooms).sort(), names(obj.portals), obj.props.length]).toEqual([
      ['Study', 'store'],
      ['arch'],
      3,
    ]);
  });
});
