/** The two kinds of enemy: a skeleton that closes in with an axe, and a hexer that throws fire from afar. */
import {
  addDecals,
  addParticles,
  addScaled,
  attach,
  canSee,
  distance,
  findBone,
  type Game,
  type Light,
  normalize,
  type Plugin,
  subtract,
  type Vec3,
} from 'enfilade';
import type { Delve } from './delve.ts';
import { enemies, menace } from './enemy.ts';
import { hurtHero } from './hero.ts';

export const skeletons =
  (delve: Delve): Plugin =>
  (game) =>
    enemies(game, delve, {
      name: 'skeleton',
      health: 40,
      speed: 2.5,
      range: 1.85,
      rest: 0.25,
      aims: 0.4,
      gore: {
        preset: 'blood',
        color: '#fff4d8',
        endColor: '#b0a078',
        speed: 2.8,
        bounce: 0.4,
        unlit: true,
        size: 0.028,
      },
      stain: '#908468',
      glow: [0.35, 0.16, 0.08],
      drops: ['gold', 'gold', 'bolts'],
      arm({ thing, body, animator }) {
        attach(game, game.addThing('axe'), thing, 'handR', { position: [0, -0.04, 0] });
        animator.on('attack', 0.6, () => {
          if (canSee(game, body, game.player, { range: 2.2, fov: 90 }))
            hurtHero(game, delve, Math.round(14 * menace(delve)));
        });
      },
    })(game);

/** Metres a second: slow enough to step aside from. */
const HEX_SPEED = 6.5;
const GREEN = { color: '#38b828', endColor: '#044020' };

/** Returns a function that throws a ball of green fire from a point at the hero's chest. */
function createHexes(game: Game, delve: Delve): (from: Vec3) => void {
  const trail = addParticles(game, { preset: 'fire', ...GREEN, size: 0.36, life: 0.35, gravity: 0 });
  const embers = addParticles(game, { ...GREEN, size: 0.05 });
  const scorches = addDecals(game, { preset: 'splat', color: '#101810', max: 8 });
  const chest = (): Vec3 => addScaled([0, 0, 0], game.player.position, [0, 1.15, 0]);

  return (position) => {
    const direction = subtract([0, 0, 0], chest(), position);
    normalize(direction);
    const glow: Light = { position, color: [0.3, 1, 0.3], range: 3.5 };
    const flames = trail.stream(position, 70);
    const listeners = [game.on('step', fly), game.on('unload', end)];
    game.lights.push(glow);

    function end(): void {
      for (const stop of listeners) stop();
      flames.stop();
      game.lights.splice(game.lights.indexOf(glow), 1);
    }

    function fly(seconds: number): void {
      const wall = game.raycast(position, direction, HEX_SPEED * seconds, 0, { things: [] });
      if (distance(position, chest()) < 0.5) hurtHero(game, delve, Math.round(12 * menace(delve)));
      else if (!wall) return void addScaled(position, position, direction, HEX_SPEED * seconds);
      scorches.add(wall);
      if (wall) embers.burst(position, 30, wall.normal);
      delve.audio.play('blaze', { at: position, range: 20 });
      end();
    }
  };
}

export const hexers =
  (delve: Delve): Plugin =>
  (game) => {
    const throwHex = createHexes(game, delve);
    const kindling = addParticles(game, { preset: 'fire', ...GREEN, radius: 0.1, life: 0.5 });
    return enemies(game, delve, {
      name: 'hexer',
      health: 26,
      speed: 1.9,
      range: 8,
      rest: 1.1,
      aims: 0.9,
      gore: { preset: 'blood', color: '#c01818', unlit: true, size: 0.03 },
      stain: '#680a0a',
      glow: [0.3, 0.55, 0.35],
      drops: ['gold', 'potion', 'bolts'],
      arm({ thing, animator }) {
        const orb = () => findBone(game, thing, 'orb').position;
        for (const time of [0.25, 0.4, 0.55, 0.7])
          animator.on('attack', time, () => kindling.burst(orb(), time * 16));
        animator.on('attack', 0.88, () => throwHex(orb()));
      },
    })(game);
  };
