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
  subdivision: 40,
  materials: {
    ...Object.fromEntries(glowing.map((name) => [name, { unlit: true }])),
    moon_patch: { unlit: true, blend: 3 },
    moonbeam: { unlit: true, blend: 3 },
    water: { scroll: [0.03, 0.05] },
    '{legs': { doubleSided: true },
  },
  images: { halo: '../art/textures/halo.png' },
};
