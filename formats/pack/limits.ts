/** The most that we read or bake. Each is far above what makers bring, and is checked before the work. */
export const LIMITS = {
  fileBytes: 2 ** 30,
  inflatedBytes: 2 ** 30,
  /** Of a level's text. Engines refuse strings of about twice this length. */
  textBytes: 2 ** 28,
  /** Of `pack.json` or a model's JSON, which cost several times their size once parsed. */
  jsonBytes: 2 ** 26,
  /** Of a model's packed animation, which takes about eight times as much once read. */
  trackBytes: 2 ** 24,
  /** What a zip can list without its 64-bit extension. */
  files: 65_535,
  triangles: 8_000_000,
  rooms: 100_000,
  portals: 400_000,
  portalCorners: 32,
  textures: 4096,
  textureSide: 256,
  /** Of a source image or a modder's PNG, before it is scaled down. */
  imageSide: 8192,
  materials: 65_535,
  /** Of one moving texture. */
  frames: 256,
  /** A record numbers them in 16 bits. */
  lamps: 65_535,
  props: 1_000_000,
  entities: 100_000,
  /** Of nodes in a level, and of values in an entity's properties. */
  nesting: 256,
  /** From the origin. Differences between two such positions still fit 32-bit units. */
  metres: 1_000_000,
} as const;
