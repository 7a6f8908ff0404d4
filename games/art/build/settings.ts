/** How the shared textures are to be baked, for each level's `.bake.json`. */
const glowing = [
  'window_night',
  'window_stained',
  'glazing',
  'fire',
  'lampshade',
  '{candelabra',
  '{chandelier',
];

export const houseSettings = {
  subdivision: 48,
  lightDetail: 40,
  exposure: 1.15,
  ambient: [0.25, 0.26, 0.34],
  ambientOcclusion: 0.6,
  textures: { halo: { blend: 1 } },
  materials: {
    ...Object.fromEntries(glowing.map((name) => [name, { unlit: true }])),
    moon_patch: { unlit: true, blend: 3 },
    moonbeam: { unlit: true, blend: 3 },
    water: { scroll: [0.03, 0.05] },
    '{legs': { doubleSided: true },
  },
  images: { halo: '../art/textures/halo.png' },
};
