/** Fixed props: the instances of each model, each with the light at its own middle. */
import { boxOfSurfaces } from '../geometry/box.ts';
import { placePoint } from '../geometry/transform.ts';
import { meanOf } from '../geometry/vector.ts';
import type { Scene, SceneProp, Surface } from '../import/scene.ts';
import type { PropSet, Vec3 } from '../pack/index.ts';
import { PROP, PROP_FLOATS } from '../pack/layout.ts';
import { plainFit } from './geometry.ts';
import type { Lighting } from './light/index.ts';
import { shadeInSpace } from './light/probes.ts';
import { brightnessOf, type Finish } from './materials.ts';
import { Rows } from './rows.ts';

/** Props this close share one measurement, in metres. */
const LIGHT_CELL = 0.25;
/** A prop may be sunk in a floor or set into a wall. These are the places tried, in metres from its middle. */
const NUDGES: Vec3[] = [
  [0, 0.02, 0],
  [0, 0.4, 0],
  [0.4, 0, 0],
  [-0.4, 0, 0],
  [0, 0, 0.4],
  [0, 0, -0.4],
];
/** Rounding to this many steps keeps the last bits of a logarithm, which vary by engine, out of the pack. */
const LIGHT_STEPS = 256;

/** The renderer makes the top of a prop this much brighter than its light, to show its shape. */
const BRIGHTEST_SIDE = 1.25;

/** The displayed brightness of a model's palest untextured material. */
function palestPlain(surfaces: Surface[], finishes: Finish[]): number {
  return surfaces
    .map(({ material }) => finishes[material])
    .filter(({ material }) => material.texture === undefined)
    .reduce((most, finish) => Math.max(most, brightnessOf(finish)), 0);
}

function shadeNear(lighting: Lighting, middle: Vec3): Vec3 {
  let first: Vec3 | undefined;
  for (const nudge of NUDGES) {
    const { shade, open } = shadeInSpace(lighting, middle.map((value, axis) => value + nudge[axis]) as Vec3);
    if (open) return shade;
    first ??= shade;
  }
  return first ?? [1, 1, 1];
}

export function bakeProps(scene: Scene, finishes: Finish[], lighting: Lighting): PropSet[] {
  const byModel = scene.models.map((): SceneProp[] => []);
  for (const prop of scene.props) byModel[prop.model].push(prop);
  const cells = new Rows(3);
  const shades: Vec3[] = [];

  return byModel.flatMap((props, model) => {
    const { min, max } = boxOfSurfaces(scene.models[model].surfaces);
    if (props.length === 0 || min[0] > max[0]) return [];
    const palest = palestPlain(scene.models[model].surfaces, finishes) * BRIGHTEST_SIDE;
    const instances = new Float32Array(props.length * PROP_FLOATS);
    props.forEach((prop, index) => {
      const middle = placePoint(prop, meanOf([min, max]));
      const cell = cells.add(middle.map((metres) => Math.floor(metres / LIGHT_CELL)));
      shades[cell] ??= shadeNear(lighting, middle);
      const fit = plainFit(palest * Math.max(...shades[cell]));
      const at = index * PROP_FLOATS;
      instances.set(prop.position, at + PROP.position);
      instances.set(prop.rotation, at + PROP.rotation);
      instances.set(prop.scale, at + PROP.scale);
      instances.set(
        shades[cell].map((shade) => Math.round(shade * fit * LIGHT_STEPS) / LIGHT_STEPS),
        at + PROP.light,
      );
    });
    return { model: scene.models[model].name, instances };
  });
}
