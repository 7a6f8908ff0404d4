/** Which of a level's animations are cutscenes, and the cameras, objects and lamps in each. */
import { ACTOR_CLASS } from '../../pack/cutscene.ts';
import type { Track } from '../../pack/tracks.ts';
import { namesLamp, statedLamp } from '../lamps.ts';
import { markerOf } from '../markers/suffix.ts';
import { didYouMean, someNames } from '../names.ts';
import { textProperty } from '../properties.ts';
import { type Tree, type TreeClip, type TreeObject, withDescendants } from '../tree.ts';

/** One number over time, as the x of a translation. */
export type Curve = Pick<Track, 'interpolation' | 'times' | 'values'>;

export interface Cast {
  clip: TreeClip;
  cameras: TreeObject[];
  /** Each has a class, or is a door, so it becomes an entity. */
  actors: TreeObject[];
  /** Brightness, where 1 is as baked. */
  lamps: { name: string; start: number; curve: Curve }[];
}

/** The most that `game.lamps.set` takes. */
const BRIGHTEST = 2;

/** An object, then its parent, and so on up. */
export const lineOf = (object: TreeObject | undefined): TreeObject[] =>
  object ? [object, ...lineOf(object.parent)] : [];

/** Blender 3 may hang a camera or a lamp under an empty that has the maker's name and properties. */
export const ownerOf = (object: TreeObject): TreeObject =>
  (object.name.endsWith('_Orientation') && object.parent) || object;

/** Exporters also key what never changes. */
const varies = ({ values, times }: Curve): boolean =>
  values.some((value, at) => Math.abs(value - values[at % (values.length / times.length)]) > 1e-5);

/** An entity may show one of the settings' models in place of a mesh of its own. */
const isShown = (object: TreeObject, file: string): boolean =>
  !!object.mesh || (!!object.properties.model && !!markerOf(object, file).class);

/** The object that must be an entity for this mesh to move. Undefined if it does not move, or cannot. */
function actorFor(mesh: TreeObject, moved: Set<TreeObject>, file: string): TreeObject | undefined {
  const line = lineOf(mesh);
  const bones = (mesh.skin?.joints ?? []).map(lineOf);
  if (![line, ...bones].some((objects) => objects.some((object) => moved.has(object)))) return undefined;
  const marked = line.find((object) => {
    const marker = markerOf(object, file);
    return marker.class ?? (marker.kind === 'room' ? undefined : marker.kind);
  });
  if (marked) {
    const { kind } = markerOf(marked, file);
    return kind === undefined || kind === 'door' ? marked : undefined;
  }
  const holdsBones = line.find((object) => bones.every((objects) => objects.includes(object)));
  const top = line.findLast((object) => object === holdsBones || moved.has(object));
  return top && !markerOf(top, file).kind ? top : undefined;
}

/** Makes a lamp of a light that the clip dims, by its power or, since Blender 3 exports no power, by its scale. */
function lampFor(object: TreeObject, clip: TreeClip, file: string): Cast['lamps'] {
  const { light } = object;
  const owner = ownerOf(object);
  const power = clip.curves?.find((curve) => curve.object === object && curve.property === 'intensity');
  const size = clip.tracks.find((track) => track.object === owner && track.path === 'scale');
  const curve = power ?? (size && varies(size) ? size : undefined);
  if (!light || !curve) return [];
  const restScale = owner.rest?.scale[0] ?? 1;
  const unit = power ? 1 : light.intensity / (restScale || 1);
  const atRest = power || restScale ? light.intensity : 0;
  const peak = curve.values.reduce((most, value) => Math.max(most, value * unit), 0);
  if (peak > atRest * BRIGHTEST) light.intensity = peak;
  if (light.intensity === 0) return [];
  const marked = lineOf(object).find(namesLamp);
  if (!marked) object.properties.lamp = owner.name;
  const name = statedLamp(file, marked ?? object).name.normalize();
  const values = curve.values.map((value, at) => (at % 3 ? 0 : (value * unit) / light.intensity));
  return [
    {
      name,
      start: atRest / light.intensity,
      curve: { interpolation: curve.interpolation, times: curve.times, values },
    },
  ];
}

/**
 * A cutscene is an animation that moves a camera or its lens, or that a camera's `cutscene` property names. This
 * gives a class to the objects that it moves, and a `lamp` to the lights that it dims, so call it before the markers
 * are read.
 */
export function castCutscenes(tree: Tree, warn: (warning: string) => void): Cast[] {
  const { file, clips } = tree;
  const objects = withDescendants(tree.roots);
  const titles = clips.map(({ name }) => name);
  const cameras = objects
    .filter(({ camera }) => camera)
    .map((object) => ({ object, title: textProperty(file, ownerOf(object), 'cutscene') }));
  for (const { object, title } of cameras) {
    if (title !== undefined && !titles.includes(title))
      warn(
        `The camera "${object.name}" names the cutscene "${title}", but there is no such animation.${didYouMean(title, titles)}`,
      );
  }

  return clips.flatMap((clip) => {
    const moved = new Set(clip.tracks.map(({ object }) => object));
    const isMoved = (object: TreeObject) => lineOf(object).some((above) => moved.has(above));
    const filming = cameras
      .filter(
        ({ object, title }) =>
          title === clip.name || isMoved(object) || clip.curves?.some((curve) => curve.object === object),
      )
      .map(({ object }) => object);
    if (filming.length === 0) return [];

    const actors = new Set(
      objects.flatMap((object) => (isShown(object, file) && actorFor(object, moved, file)) || []),
    );
    for (const actor of actors)
      if (!markerOf(actor, file).class && !markerOf(actor, file).kind) actor.properties.class = ACTOR_CLASS;
    const carried = new Set(
      clip.tracks.filter((track) => track.path !== 'scale' && varies(track)).map(({ object }) => object),
    );
    const lights = objects.filter(
      (object) => object.light && lineOf(object).some((above) => carried.has(above)),
    );
    if (lights.length > 0) {
      const names = someNames(lights.map((light) => ownerOf(light).name));
      warn(
        `The cutscene "${clip.name}" moves ${names}, but baked light stays where it is. Move one of game.lights instead.`,
      );
    }
    return {
      clip,
      cameras: filming,
      actors: [...actors],
      lamps: objects.flatMap((object) => lampFor(object, clip, file)),
    };
  });
}
