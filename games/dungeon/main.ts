/**
 * The endless dungeon. Ten baked tiles are joined into a new floor as the player reaches it, with the function
 * that adds a mod's wing. `?seed=N&floor=N` starts at a given place.
 */
import { createGame, type Game, type Menu, mods, saves, sound, ui } from 'enfilade';
import { type Pack, readPack, writePack } from 'enfilade/pack';
import { firelight } from '../common/firelight.ts';
import { frontPageRow, keepFitted } from '../common/screen.ts';
import { type Delve, enter } from './delve.ts';
import { buildFloor, sortTiles } from './floor.ts';
import { drawHud } from './hud.ts';
import { FADE, lamp } from './lamp.ts';
import { things } from './things.ts';

const ID = 'enfilade-dungeon';
const SEEDS = 100_000;

const tileUrls = import.meta.glob<string>('./tiles/*.map', { eager: true, import: 'default' });

async function loadTile(url: string): Promise<Pack> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: the server answered ${response.status}.`);
  return readPack(new Uint8Array(await response.arrayBuffer()), url);
}

const notice = document.querySelector('p') as HTMLElement;
const loaded = await Promise.all(Object.values(tileUrls).map(loadTile)).catch((error) => {
  notice.textContent = `The dungeon did not load. Reload the page to try again. (${error.message})`;
  throw error;
});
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
  const pack = { ...buildFloor(tiles, 1, 1).pack, entities: [], sounds: new Map() };
  return URL.createObjectURL(new Blob([writePack(pack) as BlobPart]));
}

const shelf = mods({ id: ID, button: false, editor: `../viewer/?pack=${showroom()}` });

const delve: Delve = {
  phase: 'title',
  since: 0,
  seed: firstSeed,
  depth: firstDepth,
  floor: buildFloor(tiles, firstSeed, firstDepth),
  oil: 1,
  taken: new Set(),
  visited: new Set(),
  chill: 0,
  audio: sound(),
  record: saves({ id: ID, check: ({ deepest }) => Number.isInteger(deepest) }),
  screen: ui({
    draw: (paint) => drawHud(paint, game, delve),
    pauseMenu: () => (delve.phase === 'playing' ? pauseMenu() : undefined),
    feedback: (what) => delve.audio.play('click', { volume: 0.25, rate: what === 'move' ? 1.3 : 0.8 }),
  }),
};
const settings = saves<{ volume: number }>({
  id: ID,
  slot: 'settings',
  check: ({ volume }) => volume >= 0 && volume <= 1,
});
delve.audio.volume.master = settings.load()?.volume ?? delve.audio.volume.master;
let deepest = delve.record.load()?.deepest ?? 0;

const game: Game = await createGame({
  canvas: document.querySelector('canvas') as HTMLCanvasElement,
  packs: [delve.floor.pack],
  options: { scaling: 'widen' },
  use: [
    withoutJumping,
    delve.audio,
    delve.screen,
    delve.record,
    settings,
    shelf,
    firelight,
    lamp(delve, showEnd),
    ...things(delve, descend),
  ],
});

/** Nobody jumps here. With no button for it, Menu lies under the thumb and clear of the map. */
function withoutJumping({ input }: Game): void {
  input.bindings.jump = [];
}

async function goTo(seed: number, depth: number): Promise<void> {
  Object.assign(delve, { seed, depth, floor: buildFloor(tiles, seed, depth) });
  delve.taken.clear();
  delve.visited.clear();
  await game.load([delve.floor.pack]);
}

function descend(): void {
  enter(delve, 'falling');
  const stop = game.on('step', async () => {
    if (delve.since < FADE) return;
    stop();
    await goTo(delve.seed, delve.depth + 1);
    // Only a descent from the top counts.
    if (firstDepth === 1 && delve.depth > deepest) {
      deepest = delve.depth;
      delve.record.save({ deepest });
    }
    delve.audio.play('toll', { volume: 0.5 });
    delve.screen.say(`Floor ${delve.depth}: ${delve.floor.cells.length} rooms.`);
    enter(delve, 'playing');
  });
}

function begin(): void {
  delve.screen.closeAll();
  delve.oil = 1;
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
  delve.oil = 1;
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

function showEnd(): void {
  enter(delve, 'over');
  delve.audio.play('toll', { rate: 0.7 });
  delve.screen.open({
    title: 'The lamp goes out',
    text: `You reached floor ${delve.depth} of dungeon no. ${delve.seed}.`,
    back: false,
    items: [
      { label: 'Try this dungeon again', select: restart(delve.seed, begin) },
      { label: 'Another dungeon', select: restart(anySeed(), showTitle) },
    ],
  });
}

function pauseMenu(): Menu {
  const { volume } = delve.audio;
  const aim = delve.taken.has('key') ? 'Find the jade door.' : 'Find the jade key.';
  return {
    title: `Dungeon no. ${delve.seed}, floor ${delve.depth}`,
    text: `${aim} You have seen ${delve.visited.size} of ${delve.floor.cells.length} rooms.`,
    items: [
      { label: 'Go on', select: delve.screen.close },
      {
        label: 'Volume',
        slider: volume.master,
        change(master: number) {
          volume.master = master;
          settings.save({ volume: master });
        },
      },
      { label: 'Give up', select: restart(delve.seed, showTitle) },
    ],
  };
}

keepFitted(game, 62);
showTitle();
delve.audio.music('wind');
game.canvas.focus();
game.start();

// For the browser's console, and for tests.
Object.assign(window, { game, delve });
