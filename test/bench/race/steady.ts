/** Plays a scene in a page for thousands of frames, for `garbage.ts`. Its own loop allocates nothing. */
import { createGame, type Game } from '../../../engine/index.ts';
import { internalsOf } from '../../../engine/scene/internals.ts';
import { finish } from './clock.ts';
import { tap } from './tap.ts';

// The script does the same work when its draw calls are dropped, and software GL would take an hour over them.
tap.dropping = true;

let game: Game;
let frame = 0;

export async function start({ scene, options }) {
  game = await createGame({
    canvas: document.createElement('canvas'),
    packs: [`${scene}.roompack`],
    options,
  });
}

/** Runs, turns, jumps and tries doors. Resolves to how many rooms it entered and how far the heap grew. */
export function play(frames: number) {
  const { input } = game;
  const { gl } = internalsOf(game);
  const end = frame + frames;
  // A readback lands only between tasks.
  const batch = game.options.props.hzb ? 1 : 20;
  let entered = 0;
  const stopCounting = game.on('roomEntered', () => entered++);
  return new Promise((resolve) => {
    const step = () => {
      for (const last = frame + batch; frame < last; frame++) {
        game.player.yaw -= frame % 300 < 40 ? 2.55 : 0.15;
        input.feed('KeyW', 1);
        input.feed('Space', frame % 200 ? 0 : 1);
        input.feed('KeyE', frame % 90 ? 0 : 1);
        game.tick(frame * 17);
      }
      // Nothing else keeps a canvas that is not shown from running ahead of the GPU.
      if (frame % 4 === 0) finish(gl);
      if (frame < end) requestAnimationFrame(step);
      else {
        console.timeStamp('steady');
        stopCounting();
        resolve({ entered, bytes: performance.memory.usedJSHeapSize - before });
      }
    };
    const before = performance.memory.usedJSHeapSize;
    console.timeStamp('steady');
    requestAnimationFrame(step);
  });
}
