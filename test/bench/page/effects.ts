/** Plays effects in three small rooms, for `../effects.ts`. Its own loop allocates nothing. */
import { addBlobShadow, addMonitor, addParticles, addWeapon, type Game } from '../../../engine/index.ts';
import { internalsOf } from '../../../engine/scene/internals.ts';
import { housePack } from '../../engine/drawing/page.ts';
import { createGame } from '../../engine/stage.ts';
import { finish } from '../race/clock.ts';
import { tap } from '../race/tap.ts';

tap.dropping = true;

let game: Game;
let frame = 0;

/** Five kinds, each of which emits more than its 400 can hold. */
function streamAt(z: number) {
  for (const preset of ['sparks', 'fire', 'smoke', 'blood', 'dust'] as const)
    addParticles(game, { preset, max: 400, life: 1, speed: 0.5 }).stream([0, 1, z], 600);
}

const SCENES = {
  nothing() {},
  '2,000 particles': () => streamAt(-3),
  '2,000 particles, hidden': () => streamAt(-6),
  '30 moving blob shadows'() {
    const casters = Array.from({ length: 30 }, (_, i) =>
      game.addThing('', { position: [0.1, 0, -2.5 - i / 30] }),
    );
    for (const caster of casters) addBlobShadow(game, caster);
    game.on('step', () => {
      for (let i = 0; i < casters.length; i++) casters[i].position[0] = Math.sin(frame / 50 + i);
    });
  },
  'a weapon': () => addWeapon(game, 'leaf'),
  'a monitor': () => addMonitor(game, { pose: [0, 2, -9, 0, 0], position: [1, 1.5, -3.9] }),
  'a monitor, hidden': () => addMonitor(game, { pose: [0, 2, -9, 0, 0], position: [1, 1.5, -7.9] }),
};

export const names = () => Object.keys(SCENES);

export async function start(name: string) {
  game = await createGame({ canvas: document.createElement('canvas'), packs: [housePack()] });
  game.player.pitch = -20;
  SCENES[name]();
}

/** The time is that of the quickest twenty frames, which other work on the machine disturbs least. */
export async function play(frames: number) {
  let milliseconds = Infinity;
  for (const end = frame + frames; frame < end; ) {
    const began = performance.now();
    for (const last = frame + 20; frame < last; frame++) game.tick(frame * 17);
    milliseconds = Math.min(milliseconds, (performance.now() - began) / 20);
    finish(internalsOf(game).gl);
  }
  return { milliseconds, drawCalls: game.stats.drawCalls, triangles: game.stats.triangles };
}
