/** The data that culling reads and writes. Lengths are metres; +Y is up. */

/** Metres, with +Y up. */
export type Vec3 = [x: number, y: number, z: number];

/** Many lists in two arrays: list `i` is `items[offsets[i]]` up to, not including, `items[offsets[i + 1]]`. */
export interface Lists {
  offsets: Uint32Array;
  items: Uint32Array;
}

export interface Box {
  min: Vec3;
  max: Vec3;
}

/** Where an eye counts as being in a room. */
export interface RoomShape extends Box {
  /** Trims the box, for slanted walls: a point is inside when `x·nx + y·ny + z·nz <= d` for each unit normal. */
  planes?: [nx: number, ny: number, nz: number, d: number][];
  /** A box that lies inside another takes its points away from the outer room, unless this is false. */
  nests?: boolean;
  /** Bounds of all that is drawn with the room, where that reaches past its box. */
  contents?: Box;
}

/** A flat opening between two rooms. */
export interface PortalShape {
  /** Indices into the list of rooms. */
  rooms: [number, number];
  /** A convex polygon of 3 to 32 corners. */
  corners: Vec3[];
  /**
   * True when the corners run anticlockwise as seen from `rooms[0]`. Otherwise the sides are worked out
   * from the boxes, and where they leave doubt the portal is seen through from both sides.
   */
  oriented?: boolean;
}

/** One eye. */
export interface View {
  eye: ArrayLike<number>;
  /** World to GL clip space, column-major: projection × view. It may be off-centre. */
  matrix: ArrayLike<number>;
  /** The viewport, in pixels. */
  width: number;
  height: number;
  /** How many pixels a drawn vertex may land from its true place. */
  margin?: number;
  /** How many metres a drawn vertex may lie from its true place, before projection. */
  slack?: number;
}

/** The result of culling. Make one with `createVisibleRooms` and reuse it. */
export interface VisibleRooms {
  /** The first `count` entries of `rooms` are visible. */
  count: number;
  rooms: Int32Array;
  /** 1 for each visible room, by room index. */
  shown: Uint8Array;
  /**
   * By room index, the pixels through which a visible room is seen: left, bottom, right, top, with right
   * and top exclusive. Only portal culling narrows them; other strategies write `WHOLE_VIEW` on each side.
   */
  rects: Int32Array;
  /** The strategy that ran: portal and adjacency culling fall back to the frustum outside all rooms. */
  strategy: 'portal' | 'adjacency' | 'frustum' | 'none';
  /** The work done, for measuring. */
  roomVisits: number;
  portalVisits: number;
}
