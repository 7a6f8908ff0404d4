/**
 * The endless dungeon, a crawler. Ten baked tiles are joined into a new floor as the player reaches it, with the function
 * that adds a mod's wing. `?seed=N&floor=N` starts at a given place. The models and sounds that every
 * floor shares are in one asset pack.
 */
import { addCrt, createGame, fadeIn, fadeOut, type Game, type Menu, mods, saves, sound, ui } from 'enfilade';
import { type Pack, readPack, writePack } from 'enfilade/pack';
import { firelight } from '../common/firelight.ts';
import { frontPageRow, keepFitted } from '../common/screen.ts';
import { hexers, skeletons } from './breeds.ts';
import castUrl from './cast.bake.json?pack';
import { type Delve, enter, newHero } from './delve.ts';
import { buildFloor, sortTiles } from './floor.ts';
import { addHero, controls } from './hero.ts';
import { drawHud } from './hud.ts';
import { drink, openInventory } from './inventory.ts';
import { pedlar } from './pedlar.ts';
import { braziers, descent, loot } from './things.ts';
import { addWeapons } from './weapons.ts';

const ID = 'enfilade-dungeon';
const SEEDS = 100_000;

const tileUrls = import.meta.glob<string>('./tiles/*.map', { eager: true, import: 'default' });

async function loadPack(url: string): Promise<Pack> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: the server answered ${response.status}.`);
  return readPack(new Uint8Array(await response.arrayBuffer()), url);
}

const notice = document.querySelector('p') as HTMLElement;
const [cast, ...loaded] = await Promise.all([castUrl, ...Object.values(tileUrls)].map(loadPack)).catch(
  (error) => {
    notice.textContent = `The dungeon did not load. Reload the page to try again. (${error.message})`;
    throw error;
  },
);
notice.remove();
const tiles = sortTiles(loaded);

function asked(key: string): number | undefined {
  const value = Number(new URLSearchParams(location.search).get(key));
  return Number.isInteger(value) && value > 0 && value <= SEEDS ? value : undefined;
}

const anySeed = () => 1 + Math.floor(Math.random() * SEEDS);
const [firstSeed, firstDepth] = [asked('seed') ?? anySeed(), asked('floor') ?? 1];

/** No file holds a whole floor, so the viewer gets a small one from memory: enough to repaint the dungeon by. */
function showroom(): string {
  const pack = { ...buildFloor(tiles, 1, 1).pack, entities: [] };
  return URL.createObjectURL(new Blob([writePack(pack) as BlobPart]));
}

const shelf = mods({ id: ID, button: false, editor: `../viewer/?pack=${showroom()}` });

const delve: Delve = {
  phase: 'title',
  since: 0,
  seed: firstSeed,
  depth: firstDepth,
  floor: buildFloor(tiles, firstSeed, firstDepth),
  hero: newHero(),
  visited: new Set(),
  foes: new Map(),
  audio: sound(),
  screen: ui({
    draw: (paint) => drawHud(paint, game, delve),
    pauseMenu: () => (delve.phase === 'playing' ? pauseMenu() : undefined),
    feedback: (what) => delve.audio.play('click', { volume: 0.25, rate: what === 'move' ? 1.3 : 0.8 }),
  }),
};
const record = saves<{ deepest: number }>({ id: ID, check: ({ deepest }) => Number.isInteger(deepest) });
const settings = saves<{ volume: number; crt?: boolean }>({
  id: ID,
  slot: 'settings',
  check: ({ volume }) => volume >= 0 && volume <= 1,
});
const chosen = { volume: delve.audio.volume.master, crt: false, ...settings.load() };
let deepest = record.load()?.deepest ?? 0;

const game: Game = await createGame({
  canvas: document.querySelector('canvas') as HTMLCanvasElement,
  packs: [cast, delve.floor.pack],
  options: { scaling: 'widen' },
  use: [
    controls,
    delve.audio,
    delve.screen,
    record,
    settings,
    shelf,
    firelight,
    braziers,
    loot(delve),
    descent(delve, descend),
    pedlar(delve),
    skeletons(delve),
    hexers(delve),
  ],
});

addHero(game, delve, showEnd);
addWeapons(game, delve);
// What opens the inventory closes it too.
game.input.bindings.menuBack.push('KeyI', 'Pad3', 'XRLeftA');
game.on('step', () => {
  if (delve.phase !== 'playing' || delve.screen.menu) return;
  if (game.input.pressed('inventory')) openInventory(game, delve);
  else if (game.input.pressed('drink')) drink(game, delve);
});

let crt: ReturnType<typeof addCrt> | undefined;

function applySettings(): void {
  delve.audio.volume.master = chosen.volume;
  crt?.remove();
  crt = chosen.crt ? addCrt(game) : undefined;
}

function choose(change: Partial<typeof chosen>): void {
  settings.save(Object.assign(chosen, change));
  applySettings();
}

async function goTo(seed: number, depth: number): Promise<void> {
  Object.assign(delve, { seed, depth, floor: buildFloor(tiles, seed, depth) });
  delve.hero.bag.key = 0;
  delve.visited.clear();
  await game.load([cast, delve.floor.pack]);
  void fadeIn(game);
}

async function descend(): Promise<void> {
  enter(delve, 'falling');
  await fadeOut(game, { seconds: 0.7 });
  await goTo(delve.seed, delve.depth + 1);
  // Only a descent from the top counts.
  if (firstDepth === 1 && delve.depth > deepest) {
    deepest = delve.depth;
    record.save({ deepest });
  }
  delve.audio.play('toll', { volume: 0.5 });
  delve.screen.say(`Floor ${delve.depth}: ${delve.floor.cells.length} rooms.`);
  enter(delve, 'playing');
}

function begin(): void {
  delve.screen.closeAll();
  delve.hero = newHero();
  enter(delve, 'playing');
}

function showTitle(): void {
  const items = () => [
    { label: 'Descend', select: begin },
    { label: `Another dungeon (this is no. ${delve.seed})`, select: () => goTo(anySeed(), firstDepth) },
    { label: 'Mods', select: shelf.open },
    frontPageRow,
    ...(deepest ? [{ label: `Your deepest: floor ${deepest}` }] : []),
  ];
  delve.screen.closeAll();
  delve.hero = newHero();
  enter(delve, 'title');
  delve.screen.open({
    items,
    back: false,
    pause: false,
    panel: false,
    get top() {
      return game.size[1] - 26 - items().length * 15;
    },
  });
}

const restart = (seed: number, then: () => void) => () => goTo(seed, firstDepth).then(then);

/** The menu waits, so that a last press of Attack does not choose from it. */
async function showEnd(): Promise<void> {
  enter(delve, 'over');
  delve.audio.play('toll', { rate: 0.7 });
  const release = game.hold('control');
  await fadeOut(game, { color: '#400000', amount: 0.55, seconds: 1.2 });
  release();
  delve.screen.open({
    title: 'You have fallen',
    text: `Dungeon no. ${delve.seed}, floor ${delve.depth}. Foes slain: ${delve.hero.kills}.`,
    pause: false,
    back: false,
    items: [
      { label: 'Try this dungeon again', select: restart(delve.seed, begin) },
      { label: 'Another dungeon', select: restart(anySeed(), showTitle) },
    ],
  });
}

function pauseMenu(): Menu {
  const aim = delve.hero.bag.key ? 'Find the jade door.' : 'Find the jade key.';
  return {
    title: `Dungeon no. ${delve.seed}, floor ${delve.depth}`,
    text: `${aim} You have seen ${delve.visited.size} of ${delve.floor.cells.length} rooms.`,
    items: [
      { label: 'Go on', select: delve.screen.close },
      { label: 'Volume', slider: chosen.volume, change: (volume) => choose({ volume }) },
      { label: 'Old television', toggle: chosen.crt, change: (on) => choose({ crt: on }) },
      {
        label: 'Inventory',
        select() {
          delve.screen.close();
          openInventory(game, delve);
        },
      },
      { label: 'Give up', select: restart(delve.seed, showTitle) },
    ],
  };
}

keepFitted(game, 62);
applySettings();
showTitle();
delve.audio.music('wind');
game.canvas.focus();
game.start();

// For the browser's console, and for tests.
Object.assign(window, { game, delve });
