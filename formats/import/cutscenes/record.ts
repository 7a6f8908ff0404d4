/** Puts a cutscene into the scene: a model that holds its motion, and the entity that says what each node drives. */
import { decompose, RADIANS_PER_DEGREE } from '../../geometry/transform.ts';
import type { CutsceneProperties } from '../../pack/cutscene.ts';
import { InputError } from '../../pack/error.ts';
import type { Rig } from '../../pack/index.ts';
import type { Track } from '../../pack/tracks.ts';
import { didYouMean } from '../names.ts';
import { numbersProperty, wrongProperty } from '../properties.ts';
import type { Reading, TreeObject } from '../tree.ts';
import { type Cast, type Curve, lineOf, ownerOf } from './cast.ts';
import { withCuts } from './cuts.ts';

/** Degrees, for a camera with no perspective. */
const USUAL_FOV = 40;

/** A camera's `events`, such as "1.5 thunder, 4 door opens". */
function eventsOf(camera: TreeObject, file: string): CutsceneProperties['events'] {
  const { events = '' } = camera.properties;
  const wrong = () =>
    wrongProperty(file, camera, 'events', 'seconds and names, such as "1.5 thunder, 4 scream"');
  if (typeof events !== 'string') throw wrong();
  return events
    .split(/[,;\n]/)
    .filter((entry) => entry.trim())
    .map((entry) => {
      const [, time, name] = /^(\d+\.?\d*|\.\d+)(?: ?s\b)?[\s:]+(\S.*)$/.exec(entry.trim()) ?? [];
      if (!name) throw wrong();
      return { time: Number(time), name };
    });
}

/** A camera's `cut`: the times at which the picture cuts to it. */
const cutsTo = (camera: TreeObject, file: string): number[] | undefined =>
  numbersProperty(
    file,
    camera,
    'cut',
    Array.from({ length: 64 }, (_, at) => at + 1),
  );

/** Call it once the markers are read. `scale` takes the file's units to metres. */
export function recordCutscene(
  { clip, cameras, actors, lamps }: Cast,
  { scene, file, warn }: Reading,
  scale: number,
): void {
  if (scene.cutscenes.some(({ title }) => title === clip.name))
    throw new InputError(
      file,
      `has a cutscene "${clip.name}", and the level has one of that name already. Rename one.`,
    );
  const nodes: Rig['nodes'] = [];
  const addNode = (name: string, parent: number, place: Partial<Rig['nodes'][number]>) =>
    nodes.push({ name, parent, translation: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1], ...place }) -
    1;
  const top = addNode('', -1, { scale: [scale, scale, scale] });
  const indices = new Map<TreeObject, number>();
  function nodeOf(object: TreeObject): number {
    const { position: translation, ...turned } = decompose(object.local);
    const index =
      indices.get(object) ??
      addNode(
        object.name,
        object.parent ? nodeOf(object.parent) : top,
        object.rest ?? { translation, ...turned },
      );
    indices.set(object, index);
    return index;
  }
  /** The tracks that hold a lens or a lamp. */
  const dials: Track[] = [];
  function addDial(name: string, value: number, curve?: Curve): number {
    const node = addNode(name, -1, { translation: [value, 0, 0] });
    if (curve)
      dials.push({
        node,
        path: 'translation',
        interpolation: curve.interpolation,
        times: curve.times,
        values: curve.values,
      });
    return node;
  }

  const times = [...clip.tracks, ...(clip.curves ?? [])].map(({ times }) => times);
  const start = Math.max(
    0,
    times.reduce((first, keys) => Math.min(first, keys[0]), Infinity),
  );
  const end = times.reduce((last, keys) => Math.max(last, keys[keys.length - 1]), 0);

  const shots = cameras.flatMap((object) => {
    const owner = ownerOf(object);
    const { fov, aspect = null } = object.camera ?? {};
    if (!fov)
      warn(
        `The camera "${owner.name}" is orthographic, so it is given a lens of ${USUAL_FOV}°. Make it a perspective one.`,
      );
    const zoom = clip.curves?.find((curve) => curve.object === object && curve.property === 'fov');
    const degrees = zoom && { ...zoom, values: zoom.values.map((radians) => radians / RADIANS_PER_DEGREE) };
    const lens = addDial(`${owner.name} lens`, fov ? fov / RADIANS_PER_DEGREE : USUAL_FOV, degrees);
    return (cutsTo(owner, file) ?? [0]).map((time) => ({
      time,
      camera: owner.name,
      node: nodeOf(object),
      lens,
      aspect,
    }));
  });
  shots.sort((a, b) => a.time - b.time);
  const rival = shots.findIndex(({ time }, at) => time === shots[at + 1]?.time);
  if (rival >= 0) {
    warn(
      `In the cutscene "${clip.name}", "${shots[rival].camera}" and "${shots[rival + 1].camera}" both begin at ${shots[rival].time} s. Give one a "cut" property, with the seconds at which to cut to it.`,
    );
  }

  const events = cameras.flatMap((camera) => eventsOf(ownerOf(camera), file)).sort((a, b) => a.time - b.time);
  for (const { time, name } of events.filter(({ time }) => time > end + 0.001))
    warn(
      `The event "${name}" is at ${time} s, after the cutscene "${clip.name}" ends at ${end.toFixed(2)} s, so it comes at the end. Give seconds, not frames.`,
    );

  const properties = {
    title: clip.name,
    start,
    shots,
    actors: actors.flatMap((actor) => {
      const entity = scene.entities.find(({ properties }) => properties === actor.properties);
      return entity ? { entity: entity.name, node: nodeOf(actor) } : [];
    }),
    lamps: lamps.flatMap(({ name, start, curve }) => {
      const lamp = scene.lamps.find((other) => other.name === name);
      if (!lamp) {
        const hint = didYouMean(
          name,
          scene.lamps.map((other) => other.name),
        );
        warn(
          `The cutscene "${clip.name}" dims the lamp "${name}", which the level lacks.${hint || ' Give a light that name.'}`,
        );
        return [];
      }
      if (start !== 1) lamp.brightness = start;
      return { lamp: name, node: addDial(name, start, curve) };
    }),
    events,
  };

  const filming = new Set([...cameras.flatMap(lineOf).map(nodeOf), ...shots.map(({ lens }) => lens)]);
  const all = [
    ...clip.tracks.flatMap(({ object, ...track }) =>
      indices.has(object) ? { node: nodeOf(object), ...track } : [],
    ),
    ...dials,
  ];
  // An actor's bones are in its own model, and may go on moving after all else has stopped.
  const length: Track = {
    node: top,
    path: 'translation',
    interpolation: 'STEP',
    times: [0, end],
    values: [0, 0, 0, 0, 0, 0],
  };
  const tracks = [
    ...withCuts(all.filter(({ node }) => filming.has(node))),
    ...all.filter(({ node }) => !filming.has(node)),
    length,
  ];
  const rig = { nodes, joints: [], clips: [{ name: clip.name, tracks }] };
  scene.cutscenes.push({
    ...properties,
    model: scene.models.push({ name: `cutscenes/${clip.name}`, surfaces: [], rig }) - 1,
  });
}
