/** A character as a glTF file: rigid parts on a tree of nodes, as the console's characters were, and clips. */
import { Document, type Material, type Node, WebIO } from '@gltf-transform/core';
import { KHRMaterialsUnlit } from '@gltf-transform/extensions';
import type { Vec3 } from 'enfilade/pack';

/** A level slice of a part: its height, its two radii, and how far forward its middle is. */
export type Ring = [y: number, width: number, depth: number, forward?: number];
/** A part of the texture, as left, top, width and height, from 0 to 1. */
export type Patch = [number, number, number, number];
export type Surface = [patch: Patch, material: Material, sides?: number];
/** For each part that it names: degrees of pitch, yaw and roll, and then metres along X, Y and Z from its place. */
export type Pose = Record<string, number[]>;
/** A node's value at a point of the loop. Both run from −1 to 1, and `late` a quarter of the loop behind. */
type Motion = (wave: number, late: number) => number[];
export type Track = [node: Node, path: 'rotation' | 'translation', motion: Motion];

const PHASES = Array.from({ length: 9 }, (_, key) => key / 8);
const waves = (phase: number) => [Math.sin(phase * 2 * Math.PI), -Math.cos(phase * 2 * Math.PI)] as const;

/** Lofts rings from the top down. The middle of the patch faces −Z, which is the front. */
function loft(rings: Ring[], [left, top, across, down]: Patch, shaded: boolean, sides: number) {
  const [positions, normals, uvs, colors, indices]: number[][] = [[], [], [], [], []];
  const [high, low] = [rings[0][0], rings[rings.length - 1][0]];
  rings.forEach(([y, width, depth, forward = 0], ring) => {
    const [above, below] = [rings[ring - 1] ?? rings[ring], rings[ring + 1] ?? rings[ring]];
    const slope = Math.atan2(below[1] - above[1], above[0] - below[0]);
    for (let side = 0; side <= sides; side++) {
      const angle = (side / sides) * 2 * Math.PI;
      positions.push(Math.sin(angle) * width, y, Math.cos(angle) * depth - forward);
      normals.push(Math.sin(angle) * Math.cos(slope), Math.sin(slope), Math.cos(angle) * Math.cos(slope));
      uvs.push(left + (across * side) / sides, top + (down * (high - y)) / (high - low));
      const glow = shaded ? 0.5 + 0.5 * Math.cos(angle) ** 2 : 1;
      colors.push(glow, glow, glow);
      const at = ring * (sides + 1) + side;
      if (ring > 0 && side > 0) indices.push(at - sides - 2, at - 1, at, at - sides - 2, at, at - sides - 1);
    }
  });
  return { positions, normals, uvs, colors, indices };
}

/** A turn by degrees about X, then about Z, as a quaternion. */
export function tilt(forward: number, sideways: number): number[] {
  const [x, z] = [forward, sideways].map((degrees) => (degrees * Math.PI) / 360);
  return [
    Math.sin(x) * Math.cos(z),
    Math.sin(x) * Math.sin(z),
    Math.cos(x) * Math.sin(z),
    Math.cos(x) * Math.cos(z),
  ];
}

/** A tilt, and then a turn about Y. */
export function turn([pitch = 0, yaw = 0, roll = 0]: number[]): [number, number, number, number] {
  const [x, y, z, w] = tilt(pitch, roll);
  const [sin, cos] = [Math.sin((yaw * Math.PI) / 360), Math.cos((yaw * Math.PI) / 360)];
  return [cos * x + sin * z, cos * y + sin * w, cos * z - sin * x, cos * w - sin * y];
}

/** From texels of a square skin. Half a texel in, so that no patch shows the edge of the next. */
export const patchOf = (size: number, [left, top, width, height]: readonly number[]): Patch =>
  [left + 0.5, top + 0.5, width - 1, height - 1].map((texels) => texels / size) as Patch;

export class Figure {
  private readonly file = new Document();
  private readonly buffer = this.file.createBuffer();
  private readonly texture;

  constructor(name: string, png: Uint8Array) {
    this.texture = this.file.createTexture(name).setImage(png).setMimeType('image/png');
  }

  private floats(type: 'SCALAR' | 'VEC2' | 'VEC3' | 'VEC4', values: number[]) {
    return this.file.createAccessor('', this.buffer).setType(type).setArray(Float32Array.from(values));
  }

  /** One that `glows` takes no light, so its roundness is painted on. A `thin` one is seen from both sides. */
  material(name: string, { glows = false, opacity = 1, thin = false } = {}): Material {
    const material = this.file
      .createMaterial(name)
      .setBaseColorTexture(this.texture)
      .setBaseColorFactor([1, 1, 1, opacity])
      .setAlphaMode(opacity < 1 ? 'BLEND' : 'MASK')
      .setDoubleSided(glows || thin);
    const unlit = glows ? this.file.createExtension(KHRMaterialsUnlit).createUnlit() : null;
    return material.setExtension('KHR_materials_unlit', unlit);
  }

  /** A root with nothing to draw. */
  empty(name: string): Node {
    const node = this.file.createNode(name);
    this.file.createScene().addChild(node);
    return node;
  }

  /** The part with no parent is the root. */
  part(
    name: string,
    parent: Node | undefined,
    place: Vec3,
    rings: Ring[],
    [patch, material, sides = 10]: Surface,
  ): Node {
    const { file } = this;
    const glows = material.getExtension('KHR_materials_unlit') !== null;
    const { positions, normals, uvs, colors, indices } = loft(rings, patch, glows, sides);
    const primitive = file
      .createPrimitive()
      .setMaterial(material)
      .setAttribute('POSITION', this.floats('VEC3', positions))
      .setAttribute('TEXCOORD_0', this.floats('VEC2', uvs))
      .setAttribute(glows ? 'COLOR_0' : 'NORMAL', this.floats('VEC3', glows ? colors : normals))
      .setIndices(file.createAccessor('', this.buffer).setArray(Uint16Array.from(indices)));
    const node = file
      .createNode(name)
      .setTranslation(place)
      .setMesh(file.createMesh(name).addPrimitive(primitive));
    (parent ?? file.createScene()).addChild(node);
    return node;
  }

  private animation(name: string, times: number[], channels: [Node, Track[1], number[]][]): void {
    const { file } = this;
    const animation = file.createAnimation(name);
    const input = this.floats('SCALAR', times);
    for (const [node, path, values] of channels) {
      const output = this.floats(path === 'rotation' ? 'VEC4' : 'VEC3', values);
      const sampler = file.createAnimationSampler().setInput(input).setOutput(output);
      const channel = file
        .createAnimationChannel()
        .setTargetNode(node)
        .setTargetPath(path)
        .setSampler(sampler);
      animation.addSampler(sampler).addChannel(channel);
    }
  }

  /** A loop in which each track follows a wave. */
  clip(name: string, seconds: number, tracks: Track[]): void {
    this.animation(
      name,
      PHASES.map((phase) => phase * seconds),
      tracks.map(([node, path, motion]) => [node, path, PHASES.flatMap((phase) => motion(...waves(phase)))]),
    );
  }

  /** A clip that goes from pose to pose, each at its time in seconds. */
  poses(name: string, keys: [number, Pose][]): void {
    const nodes = this.file.getRoot().listNodes();
    const posed = nodes.filter((node) => keys.some(([, pose]) => pose[node.getName()]));
    const channels = posed.flatMap((node): [Node, Track[1], number[]][] => {
      const values = keys.map(([, pose]) => pose[node.getName()] ?? []);
      const moved = (value: number[]) => node.getTranslation().map((rest, a) => rest + (value[3 + a] ?? 0));
      return [
        [node, 'rotation', values.flatMap(turn)],
        [node, 'translation', values.flatMap(moved)],
      ];
    });
    this.animation(
      name,
      keys.map(([time]) => time),
      channels,
    );
  }

  /** A loop in which the whole pose follows a wave. */
  cycle(name: string, seconds: number, pose: (wave: number, late: number) => Pose): void {
    this.poses(
      name,
      PHASES.map((phase) => [phase * seconds, pose(...waves(phase))]),
    );
  }

  write(): Promise<Uint8Array> {
    return new WebIO().registerExtensions([KHRMaterialsUnlit]).writeBinary(this.file);
  }
}
