/** What the player can set, how it is kept between visits, and the menus that change it. */
import { type Bindings, type Game, type Menu, type MenuItem, type Sound, saves, type Ui } from 'enfilade';

export const GAME_ID = 'enfilade-widows-lamp';

const WOBBLES = {
  Full: { snap: true, affine: 1 },
  Mild: { snap: true, affine: 0.5 },
  None: { snap: false, affine: 0 },
};

const ACTIONS = {
  forward: 'Forward',
  back: 'Back',
  left: 'Step left',
  right: 'Step right',
  turnLeft: 'Turn left',
  turnRight: 'Turn right',
  run: 'Run',
  use: 'Use',
  torch: 'Torch',
};

const DEFAULTS = {
  music: 0.7,
  effects: 0.8,
  sensitivity: 0.15,
  invertY: false,
  wobble: 'Mild' as keyof typeof WOBBLES,
  dither: true,
  /** False makes the widow harmless. */
  hunted: true,
  /** Empty until the player rebinds something. */
  bindings: {} as Bindings,
};

/** Those for a headset are absent until they are changed. */
export type Settings = typeof DEFAULTS & { leftHanded?: boolean; smoothTurn?: boolean };

export const settingsStore = saves<Settings>({
  id: GAME_ID,
  slot: 'settings',
  check: (stored) =>
    Object.entries(DEFAULTS).every(([key, like]) => typeof stored[key as keyof Settings] === typeof like) &&
    Object.hasOwn(WOBBLES, stored.wobble) &&
    Object.values(stored.bindings).every((controls) => controls.every((name) => typeof name === 'string')),
});

export const loadSettings = (): Settings => settingsStore.load() ?? structuredClone(DEFAULTS);

/** Gives the game its own actions. Nobody jumps in this house, which frees a button on every device. */
export function bindActions({ input }: Game): void {
  const { jump: _jump, down: _down, ...walking } = input.bindings;
  input.bindings = {
    ...walking,
    use: ['Pad0', ...walking.use],
    torch: ['KeyF', 'Mouse2', 'Pad3', 'TouchTorch', 'XRRightA'],
  };
}

/** Applies the settings, and returns the menu that changes them, with `extras` at its end. Call it once. */
export function settingsMenu(
  game: Game,
  settings: Settings,
  audio: Sound,
  screen: Ui,
  extras: MenuItem[],
): Menu {
  const { input } = game;
  const standard = structuredClone(input.bindings);

  function apply(): void {
    const { music, effects, sensitivity, invertY, wobble, dither, bindings } = settings;
    Object.assign(audio.volume, { music, effects });
    Object.assign(input, { sensitivity, invertY, bindings: structuredClone({ ...standard, ...bindings }) });
    game.setOptions({
      look: { ...WOBBLES[wobble], dither },
      xr: { hand: settings.leftHanded ? 'left' : 'right', turnSpeed: settings.smoothTurn ? 90 : 0 },
    });
  }

  function change(changes: Partial<Settings>): void {
    Object.assign(settings, changes);
    apply();
    settingsStore.save(settings);
  }

  const back = { label: 'Done', select: screen.close };
  const controls: Menu = {
    title: 'Controls',
    items: [
      ...Object.entries(ACTIONS).map(([rebind, label]) => ({
        label,
        rebind,
        change: () => change({ bindings: input.bindings }),
      })),
      { label: 'Reset all', select: () => change({ bindings: {} }) },
      back,
    ],
  };

  const headsetRows = (): MenuItem[] => [
    {
      label: 'Left-handed',
      toggle: !!settings.leftHanded,
      change: (leftHanded: boolean) => change({ leftHanded }),
    },
    {
      label: 'Smooth turning',
      toggle: !!settings.smoothTurn,
      change: (smoothTurn: boolean) => change({ smoothTurn }),
    },
  ];

  apply();
  return {
    title: 'Settings',
    items: () => [
      { label: 'Music', slider: settings.music, change: (music: number) => change({ music }) },
      { label: 'Sounds', slider: settings.effects, change: (effects: number) => change({ effects }) },
      {
        label: 'Look speed',
        slider: settings.sensitivity,
        min: 0.03,
        max: 0.33,
        change: (sensitivity: number) => change({ sensitivity }),
      },
      { label: 'Invert look', toggle: settings.invertY, change: (invertY: boolean) => change({ invertY }) },
      {
        label: 'Wobble',
        choice: settings.wobble,
        choices: Object.keys(WOBBLES),
        change: (wobble: string) => change({ wobble: wobble as Settings['wobble'] }),
      },
      { label: 'Dither', toggle: settings.dither, change: (dither: boolean) => change({ dither }) },
      { label: 'The widow hunts', toggle: settings.hunted, change: (hunted: boolean) => change({ hunted }) },
      ...(game.xr.active ? headsetRows() : []),
      { label: 'Controls', select: () => screen.open(controls) },
      ...extras,
      back,
    ],
  };
}
