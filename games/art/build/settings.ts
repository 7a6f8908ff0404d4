/** How the shared textures are to be baked, for each level's `.bake.json`. */
const glowing = [
  'window_night',
  'window_stained',
  'glazing',
  'glasshouse',
  '{hearth',
  'lampshade',
  'lantern',
  '{candelabra',
  '{sconce',
  '{chandelier',
];

export const houseSettings = {
  subdivision: 48,
  lightDetail: 48,
  exposure: 1.1,
  ambient: [0.13, 0.145, 0.23],
  ambientOcclusion: 0.6,

  materials: {
    ...Object.fromEntries(glowing.map((name) => [name, { unlit: true }])),
    halo: { unlit: true, blend: 3 },
    moon_patch: { unlit: true, blend: 3 },
    moonbeam: { unlit: true, blend: 1 },
    flames: { unlit: true, scroll: [0, 1.1] },
    water: { scroll: [0.03, 0.05] },
    '{legs': { doubleSided: true },
  },
};

/** The text of a settings file or a manifest. */
export const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;
