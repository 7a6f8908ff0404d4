/** The tree of cells with only the planes that part regions, as plain data, and the regions that a triangle faces. */
import { heightOver, type Plane } from '../../../geometry/plane.ts';
import { areaVector, moved, type Polygon } from '../../../geometry/polygon.ts';
import { scaled, tripleAt, unit } from '../../../geometry/vector.ts';
import type { Vec3 } from '../../../pack/index.ts';
import { type Cell, VOID, visitLeaves } from './cells.ts';
import type { Frame } from './frame.ts';

export interface RegionNode {
  fork?: { plane: Plane; front: RegionNode; back: RegionNode };
  region: number;
}

/** Each fork comes after its children, and the last is the root. */
export interface PackedTree {
  /** Four numbers a fork: its plane's normal and distance. */
  planes: Float64Array;
  /** Two a fork, front and back: the index of a fork, or for a leaf −2 − its region. */
  children: Int32Array;
}

/** The baker rounds positions to 2 mm, so a triangle may lie this far from its plane, in metres. */
export const ROUNDING = 0.003;

export function packTree(root: Cell): PackedTree {
  const planes: number[] = [];
  const children: number[] = [];
  // The tree can be thousands deep, round a sphere, so this takes the cells in reverse order of discovery.
  const cells = [root];
  const firstChild = [];
  for (const { fork } of cells) firstChild.push(fork ? cells.push(fork.front, fork.back) - 2 : -1);
  const codes = new Int32Array(cells.length);
  for (let at = cells.length - 1; at >= 0; at--) {
    const { fork, region } = cells[at];
    const front = fork ? codes[firstChild[at]] : -2 - region;
    const back = fork ? codes[firstChild[at] + 1] : front;
    if (front === back && at > 0) codes[at] = front;
    else {
      const { normal, distance } = fork?.plane ?? { normal: [0, 1, 0], distance: 0 };
      planes.push(...normal, distance);
      codes[at] = children.push(front, back) / 2 - 1;
    }
  }
  return { planes: Float64Array.from(planes), children: Int32Array.from(children) };
}

export function unpackTree({ planes, children }: PackedTree): RegionNode {
  const forks: RegionNode[] = [];
  const nodeOf = (code: number): RegionNode =>
    code < 0 ? { fork: undefined, region: -2 - code } : forks[code];
  for (let at = 0; at < children.length / 2; at++) {
    const plane = { normal: tripleAt(planes, at * 4), distance: planes[at * 4 + 3] };
    const fork = { plane, front: nodeOf(children[at * 2]), back: nodeOf(children[at * 2 + 1]) };
    forks.push({ fork, region: VOID });
  }
  return forks[forks.length - 1];
}

export function regionAt(root: RegionNode, point: Vec3): number {
  let node = root;
  while (node.fork) node = heightOver(node.fork.plane, point) >= 0 ? node.fork.front : node.fork.back;
  return node.region;
}

/** The regions that a triangle faces into. One in a groove narrower than the gap is seen from before it. */
export function regionsFacing(
  root: RegionNode,
  frame: Frame,
  triangle: Polygon,
  doubleSided: boolean,
): number[] {
  const normal = unit(areaVector(triangle));
  const regions: number[] = [];
  let found = false;
  const note = ({ region }: RegionNode) => {
    found ||= region !== VOID;
    if (region !== VOID && !regions.includes(region)) regions.push(region);
  };
  for (const facing of doubleSided ? [normal, scaled(normal, -1)] : [normal]) {
    found = false;
    // Lifted clear of its own plane, it needs next to no tolerance, and so loses no thin end.
    visitLeaves(root, moved(triangle, facing, frame.seam / 2 + ROUNDING), facing, ROUNDING, note);
    if (!found) visitLeaves(root, moved(triangle, facing, frame.gap), undefined, frame.flat, note);
  }
  return regions;
}
