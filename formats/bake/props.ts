/** Fixed props: the instances of each model, each with the light at its own middle. */
import { boxOfSurfaces } from '../geometry/box.ts';
import { placePoint } from '../geometry/transform.ts';
import { meanOf, plus } from '../geometry/vector.ts';
import type { Scene, SceneProp, Surface } from '../import/scene.ts';
import type { Level, Vec3 } from '../pack/index.ts';
import { PROP, PROP_FLOATS } from '../pack/layout.ts';
import type { Lighting } from './light/index.ts';
import { type Colorer, LampColors } from './light/lamp-colors.ts';
import { isOpen, lightInSpace, shadeColorer, standInSpace } from './light/probes.ts';
import { LightSum } from './light/sum.ts';
import type { Tone } from './light/tone.ts';
import { NEUTRAL, plainFit } from './light/vertex-colors.ts';
import { type BakeMaterial, brightnessOf } from './materials.ts';
import { Rows } from './rows.ts';
import type { Shared, Work } from './work.ts';

/** Props this close share one measurement, in metres. */
const LIGHT_CELL = 0.25;
const POINTS_PER_JOB = 512;
/** A prop may be sunk in a floor or set into a wall. These are the places tried, in metres from its middle. */
const NUDGES: Vec3[] = [
  [0, 0.02, 0],
  [0, 0.4, 0],
  [0.4, 0, 0],
  [-0.4, 0, 0],
  [0, 0, 0.4],
  [0, 0, -0.4],
];

/** The renderer makes the top of a prop this much brighter than its light, to show its shape. */
const BRIGHTEST_SIDE = 1.25;

/** The displayed brightness of a model's palest untextured material. */
function palestPlain(surfaces: Surface[], bakeMaterials: BakeMaterial[]): number {
  return surfaces
    .map(({ material }) => bakeMaterials[material])
    .filter(({ material }) => material.texture === undefined)
    .reduce((most, bakeMaterial) => Math.max(most, brightnessOf(bakeMaterial)), 0);
}

function propColorer(tone: Tone, palest: number): Colorer {
  const shade = shadeColorer(tone);
  return (light) => {
    shade(light);
    const fit = plainFit((palest * BRIGHTEST_SIDE * Math.max(light[0], light[1], light[2])) / NEUTRAL);
    for (let channel = 0; channel < 3; channel++) light[channel] *= fit;
  };
}

/** The light near each point, as a stored sum. */
export function lightProps(lighting: Lighting, middles: Vec3[]): number[][] {
  return middles.map((middle) => {
    const stored: number[] = [];
    for (const nudge of NUDGES) {
      const point = plus(middle, nudge);
      const around = standInSpace(lighting, point);
      const open = isOpen(around);
      if (open) stored.length = 0;
      if (stored.length === 0) lightInSpace(lighting, point, around).store(stored);
      if (open) break;
    }
    return stored;
  });
}

export async function bakeProps(
  scene: Pick<Scene, 'models' | 'props'>,
  bakeMaterials: BakeMaterial[],
  lighting: Shared<Lighting>,
  work: Work,
): Promise<Pick<Level, 'props' | 'propLampColors'>> {
  const byModel = scene.models.map((): SceneProp[] => []);
  for (const prop of scene.props) byModel[prop.model].push(prop);
  const cells = new Rows(3);
  const middles: Vec3[] = [];
  const sets = scene.models.flatMap(({ name, surfaces }, model) => {
    const { min, max } = boxOfSurfaces(byModel[model].length > 0 ? surfaces : []);
    if (min[0] > max[0]) return [];
    const props = byModel[model].map((prop) => {
      const middle = placePoint(prop, meanOf([min, max]));
      const cell = cells.add(middle.map((metres) => Math.floor(metres / LIGHT_CELL)));
      middles[cell] ??= middle;
      return { prop, cell };
    });
    return { name, props, palest: palestPlain(surfaces, bakeMaterials) };
  });
  if (sets.length === 0) return { props: [] };

  const { lights, lamps, tone } = await work.cached('props', [lighting.input, middles], async () => {
    const items = Array.from({ length: Math.ceil(middles.length / POINTS_PER_JOB) }, (_, job) =>
      middles.slice(job * POINTS_PER_JOB, (job + 1) * POINTS_PER_JOB),
    );
    const { lamps, tone } = lighting.get();
    return { lights: (await work.map(lightProps, lighting, items)).flat(), lamps, tone };
  });

  const colors = new LampColors(lamps);
  const sum = new LightSum(lamps.length);
  let target = 0;
  const props = sets.map(({ name, props, palest }) => {
    const colorer = propColorer(tone, palest);
    const instances = new Float32Array(props.length * PROP_FLOATS);
    props.forEach(({ prop, cell }, index) => {
      sum.clear().addStored(lights[cell], 0, 1);
      const color = colors.colorOf(target++, sum, colorer);
      const at = index * PROP_FLOATS;
      instances.set(prop.position, at + PROP.position);
      instances.set(prop.rotation, at + PROP.rotation);
      instances.set(prop.scale, at + PROP.scale);
      for (let channel = 0; channel < 3; channel++)
        instances[at + PROP.light + channel] = ((color >> (8 * channel)) & 255) / NEUTRAL;
    });
    return { model: name, instances };
  });
  return { props, ...(colors.words.length > 0 && { propLampColors: Uint32Array.from(colors.words) }) };
}
