/** Meshes for the court, as lists of flat faces. A face's material is a texture's name, or `paint`. */
import type { Vec3 } from 'enfilade';

export type Uv = [u: number, v: number];

export interface Face {
  material: string;
  /** A convex polygon, anticlockwise from the front. */
  corners: Vec3[];
  uvs?: Uv[];
  /** Linear, one for each corner. */
  colors?: Vec3[];
}

const WHOLE: Uv[] = [
  [0, 1],
  [1, 1],
  [1, 0],
  [0, 0],
];

/** A rectangle that shows its texture `across` by `down` times. Its first corner is the bottom left. */
export const panel = (material: string, corners: Vec3[], across = 1, down = 1): Face => ({
  material,
  corners,
  uvs: WHOLE.map(([u, v]) => [u * across, v * down]),
});

/** `tile` is the texture's width in metres. `sides` picks from west, east, below, above, north and south. */
export function box(material: string, min: Vec3, max: Vec3, tile = 2, sides = 'weans'): Face[] {
  return [...sides].map((letter) => {
    const side = 'webans'.indexOf(letter);
    const [axis, high] = [side >> 1, side & 1];
    const corners = (high ? [0, 1, 3, 2] : [2, 3, 1, 0]).map((bits) => {
      const corner: Vec3 = [...(high ? max : min)];
      corner[(axis + 1) % 3] = (bits & 1 ? max : min)[(axis + 1) % 3];
      corner[(axis + 2) % 3] = (bits & 2 ? max : min)[(axis + 2) % 3];
      return corner;
    });
    const uvs = corners.map(([x, y, z]): Uv => [(axis ? x : z) / tile, (axis === 1 ? z : -y) / tile]);
    return { material, corners, uvs };
  });
}

/** Turns a profile of `[radius, height]`, from the bottom up, about the Y axis. */
export function lathe(material: string, slices: number, profile: Uv[], around = 2, tile = 1): Face[] {
  return profile.slice(1).flatMap((upper, ring) =>
    Array.from({ length: slices }, (_, slice) => {
      const steps = [
        [slice, profile[ring]],
        [slice + 1, profile[ring]],
        [slice + 1, upper],
        [slice, upper],
      ] as [number, Uv][];
      // A ring of no radius is one corner.
      const kept = steps.filter(([, [radius]], corner) => radius > 0 || corner & 1);
      return {
        material,
        corners: kept.map(([step, [radius, y]]): Vec3 => {
          const angle = ((step + 0.5) / slices) * 2 * Math.PI;
          return [Math.sin(angle) * radius, y, Math.cos(angle) * radius];
        }),
        uvs: kept.map(([step, [radius, y]]): Uv => [(step / slices) * around, (radius - y) / tile]),
      };
    }),
  );
}

/** Turns faces by `degrees` about the Y axis, and then moves them. */
export function placed(faces: Face[], [dx, dy, dz]: Vec3, degrees = 0): Face[] {
  const [sin, cos] = [Math.sin, Math.cos].map((of) => of((degrees * Math.PI) / 180));
  return faces.map((face) => ({
    ...face,
    corners: face.corners.map(([x, y, z]) => [dx + x * cos + z * sin, dy + y, dz + z * cos - x * sin]),
  }));
}

/** Colours faces from `low` at the ground to `high` at `height`. */
export const painted = (faces: Face[], low: Vec3, high: Vec3, height: number): Face[] =>
  faces.map((face) => ({
    ...face,
    colors: face.corners.map(
      ([, y]) => low.map((value, c) => value + (high[c] - value) * Math.min(1, y / height)) as Vec3,
    ),
  }));
