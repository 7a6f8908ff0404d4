/** What the tests of input use inside their page. */
import { createGame } from '../../../engine/index.ts';
import { emptyPack } from '../../../formats/pack/empty.ts';
import { handPack } from '../../support/hand-pack.ts';
import { box, ground, modelOf, packOf, record } from '../../support/play.ts';

export * from '../../../engine/index.ts';

/** A game on open ground, with a door ahead. It is not started, so that a test decides when it steps. */
export async function open(canvas) {
  const { level, entities } = packOf(ground(100), {
    entities: [{ class: 'door', model: 'leaf', solid: true, position: [0, 0, -1.8] }],
  });
  const empty = handPack({ spawn: level.spawn });
  const models = new Map([['leaf', modelOf(box([-0.5, 0, -0.03], [0.5, 2, 0.03]))]]);
  const pack = {
    ...emptyPack('yard'),
    level: { ...empty.level, collision: level.collision },
    entities,
    models,
  };
  const game = await createGame({ canvas, packs: [pack], options: { resolution: [64, 48] } });
  game.step(2);
  return Object.assign(game, {
    jumps: record(game, 'jump'),
    uses: record(game, 'use'),
    steps: record(game, 'step'),
  });
}

/** Puts the player back, with nothing heard yet. */
export function reset(game) {
  game.step(60);
  game.doors[0].openness = 0;
  game.player.pose = [0, 1.5, 0, 0, 0];
  game.step(2);
  game.jumps.length = game.uses.length = 0;
}

export function after(game, steps) {
  game.step(steps);
  const [x, , z, yaw, pitch] = game.player.pose.map((part) => +part.toFixed(2) + 0);
  const speed = +Math.hypot(game.player.velocity[0], game.player.velocity[2]).toFixed(1);
  return {
    x,
    z,
    yaw,
    pitch,
    speed,
    jumps: game.jumps.length,
    uses: game.uses.length,
    device: game.input.device,
  };
}
