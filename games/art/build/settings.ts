/** How the shared textures are to be baked, for each level's `.bake.json`. */
const glowing = [
  'window_night',
  'window_stained',
  'glazing',
  'fire',
  'lampshade',
  'lantern',
  '{candelabra',
  '{sconce',
  '{chandelier',
];

export const houseSettings = {
  subdivision: 48,
  lightDetail: 40,
  exposure: 0.95,
  ambient: [0.13, 0.145, 0.23],
  ambientOcclusion: 0.6,

  materials: {
    ...Object.fromEntries(glowing.map((name) => [name, { unlit: true }])),
    halo: { unlit: true, blend: 3 },
    moon_patch: { unlit: true, blend: 3 },
    moonbeam: { unlit: true, blend: 3 },
    water: { scroll: [0.03, 0.05] },
    '{legs': { doubleSided: true },
  },
};
