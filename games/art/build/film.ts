/** Cameras and actors on a timeline, as the glTF file that Blender would export: sampled, with the lens animated. */
import type { Vec3 } from 'enfilade/pack';

const FRAME_RATE = 24;
const RADIANS = Math.PI / 180;

/** Where a camera is, what it looks at, its vertical field of view in degrees, and how far it is tipped. */
export type Framing = [eye: Vec3, target: Vec3, fov: number, roll?: number];

export interface Shot {
  name: string;
  seconds: number;
  /** The framing at a share of the way through the shot. */
  at(share: number): Framing;
}

export interface Actor {
  name: string;
  properties: Record<string, string | number>;
  /** Its position and its yaw, at some seconds into the film. */
  at(seconds: number): [position: Vec3, yaw: number];
}

export interface Film {
  name: string;
  aspect: number;
  shots: Shot[];
  actors: Actor[];
  /** Seconds, by name. */
  events: Record<string, number>;
}

export const mix = (from: number, to: number, share: number): number => from + (to - from) * share;

/** From 0 to 1 as `value` goes from `from` to `to`, starting and stopping gently. */
export function ease(value: number, from = 0, to = 1): number {
  const share = Math.max(0, Math.min(1, (value - from) / (to - from)));
  return share * share * (3 - 2 * share);
}

/** A point on the Bézier curve of any number of control points. */
export function along(share: number, ...points: Vec3[]): Vec3 {
  if (points.length === 1) return points[0];
  return along(
    share,
    ...points
      .slice(1)
      .map((to, index) => to.map((part, axis) => mix(points[index][axis], part, share)) as Vec3),
  );
}

/** A quaternion, from radians: roll first, then pitch, then yaw. */
function turned(yaw: number, pitch = 0, roll = 0): number[] {
  const [[sy, cy], [sp, cp], [sr, cr]] = [yaw, pitch, roll].map((angle) => [
    Math.sin(angle / 2),
    Math.cos(angle / 2),
  ]);
  return [
    cy * sp * cr + sy * cp * sr,
    sy * cp * cr - cy * sp * sr,
    cy * cp * sr - sy * sp * cr,
    cy * cp * cr + sy * sp * sr,
  ];
}

const framesOf = (start: number, seconds: number): number[] =>
  Array.from({ length: Math.round(seconds * FRAME_RATE) + 1 }, (_, frame) => start + frame / FRAME_RATE);

export function filmGltf({ name, aspect, shots, actors, events }: Film): string {
  const numbers: number[] = [];
  const [accessors, nodes, cameras, samplers, channels]: object[][] = [[], [], [], [], []];

  function accessor(rows: number[][]): number {
    // Rounded, so that the last bits of a sine, which vary by engine, stay out of the file.
    const values = rows.flat().map((value) => Math.round(value * 2 ** 16) / 2 ** 16 + 0);
    const [type, range] =
      rows[0].length > 1
        ? [`VEC${rows[0].length}`, {}]
        : ['SCALAR', { min: [Math.min(...values)], max: [Math.max(...values)] }];
    accessors.push({
      bufferView: 0,
      byteOffset: numbers.length * 4,
      componentType: 5126,
      count: rows.length,
      type,
      ...range,
    });
    numbers.push(...values);
    return accessors.length - 1;
  }

  function key(target: object, input: number, rows: number[][]): void {
    channels.push({ sampler: samplers.push({ input, output: accessor(rows) }) - 1, target });
  }

  let end = 0;
  for (const shot of shots) {
    const times = framesOf(end, shot.seconds);
    const input = accessor(times.map((time) => [time]));
    const framings = times.map((time) => shot.at((time - end) / shot.seconds));
    const lenses = framings.map(([, , fov]) => [fov * RADIANS]);
    const turns = framings.map(([eye, target, , roll = 0]) => {
      const [x, y, z] = target.map((part, axis) => part - eye[axis]);
      return turned(Math.atan2(-x, -z), Math.atan2(y, Math.hypot(x, z)), roll * RADIANS);
    });
    const camera =
      cameras.push({ type: 'perspective', perspective: { aspectRatio: aspect, yfov: 0.75, znear: 0.1 } }) - 1;
    const cues = Object.entries(events).map(([event, time]) => `${time} ${event}`);
    const extras = { cut: end, ...(camera === 0 && { events: cues.join(', ') }) };
    const node = nodes.push({ name: shot.name, camera, extras }) - 1;
    key(
      { node, path: 'translation' },
      input,
      framings.map(([eye]) => eye),
    );
    key({ node, path: 'rotation' }, input, turns);
    const pointer = `/cameras/${camera}/perspective/yfov`;
    key({ path: 'pointer', extensions: { KHR_animation_pointer: { pointer } } }, input, lenses);
    end += shot.seconds;
  }

  for (const actor of actors) {
    const times = framesOf(0, end);
    const input = accessor(times.map((time) => [time]));
    const places = times.map(actor.at);
    const node = nodes.push({ name: actor.name, translation: places[0][0], extras: actor.properties }) - 1;
    key(
      { node, path: 'translation' },
      input,
      places.map(([position]) => position),
    );
    key(
      { node, path: 'rotation' },
      input,
      places.map(([, yaw]) => turned(yaw * RADIANS)),
    );
  }

  const bytes = Buffer.from(Float32Array.from(numbers).buffer);
  return `${JSON.stringify({
    asset: { version: '2.0' },
    extensionsUsed: ['KHR_animation_pointer'],
    scenes: [{ nodes: nodes.map((_, index) => index) }],
    nodes,
    cameras,
    animations: [{ name, samplers, channels }],
    accessors,
    bufferViews: [{ buffer: 0, byteLength: bytes.length }],
    buffers: [
      { byteLength: bytes.length, uri: `data:application/octet-stream;base64,${bytes.toString('base64')}` },
    ],
  })}\n`;
}
