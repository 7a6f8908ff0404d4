/** The Widow's Lamp: the sample game. It uses nothing but what `enfilade` exports. */
import { createGame, type Game, mirrors, mods, saves, sound, ui, warps } from 'enfilade';
import { firelight } from '../common/firelight.ts';
import { keepFitted } from '../common/screen.ts';
import { hauntings } from './hauntings.ts';
import { house } from './house.ts';
import { drawHud } from './hud.ts';
import { lights } from './lights.ts';
import manor from './manor.map';
import { createMenus, type Menus } from './menus.ts';
import { isProgress, type Night, newProgress } from './night.ts';
import { apparition } from './opening.ts';
import { porter } from './porter.ts';
import { bindActions, GAME_ID, loadSettings, settingsStore } from './settings.ts';
import { GLOOM, story } from './story.ts';
import { heldTorch } from './torch.ts';
import { widow } from './widow.ts';

const night: Night = {
  phase: 'title',
  since: 0,
  progress: newProgress(),
  settings: loadSettings(),
  audio: sound(),
  ledger: saves({ id: GAME_ID, check: isProgress }),
  screen: ui({
    draw: (paint) => drawHud(paint, game, night),
    pauseMenu: () => menus.pause(),
    feedback: (what) => night.audio.play('click', { volume: 0.25, rate: what === 'move' ? 1.3 : 0.8 }),
  }),
};

const shelf = mods({ id: GAME_ID, button: false, editor: '../viewer/', catalog: '../mods/' });

const game: Game = await createGame({
  canvas: document.querySelector('canvas') as HTMLCanvasElement,
  packs: [manor],
  options: { scaling: 'widen', look: { fog: GLOOM } },
  use: [
    mirrors(),
    warps(),
    bindActions,
    night.audio,
    night.screen,
    night.ledger,
    settingsStore,
    shelf,
    firelight,
    ...house(night),
    heldTorch(night),
    porter(night),
    widow(night),
    ...hauntings(night),
    apparition,
    ...lights(night),
    story(night, () => menus.showEnding()),
  ],
});

const menus: Menus = createMenus(game, night, [{ label: 'Mods', select: shelf.open }]);
keepFitted(game, 60);
menus.showTitle();
game.canvas.focus();
game.start();

// For the browser's console, and for tests.
Object.assign(window, { game, night });
