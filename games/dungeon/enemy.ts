/**
 * What every enemy does: it patrols until it notices the hero, hunts, attacks, flinches and dies. Its clip is its
 * state, and a clip's event lands its blow, so a flinch cancels the blow.
 */
import {
  type Animator,
  addBlobShadow,
  addDecals,
  addParticles,
  addScaled,
  animate,
  type Character,
  canSee,
  chase,
  distance,
  entityClass,
  type Game,
  hideMeshes,
  type Light,
  type ParticleSettings,
  type Plugin,
  type Thing,
  toWorld,
  type Vec3,
} from 'enfilade';
import { dice } from '../art/random.ts';
import type { Delve, Foe, Hero } from './delve.ts';
import { pick } from './maze.ts';
import { dropLoot } from './things.ts';

export interface Enemy {
  thing: Thing;
  body: Character;
  animator: Animator;
}

export interface Breed {
  /** Also its model, its entities' class and the start of its sounds' names. */
  name: string;
  /** On the first floor. */
  health: number;
  /** Metres a second, when it hunts. */
  speed: number;
  /** It attacks from this many metres, and then rests for this many seconds. */
  range: number;
  rest: number;
  /** Seconds into its attack for which it still turns after the hero. */
  aims: number;
  /** What flies from a wound, and the color of the stain where it falls. */
  gore: ParticleSettings;
  stain: string;
  /** The light that it carries, by which it shows in the dark. */
  glow: Vec3;
  /** It leaves one of these. */
  drops: (keyof Hero['bag'])[];
  /** Gives one its weapon, and the events of its attack. */
  arm(enemy: Enemy): void;
}

/** Metres: beyond which it sleeps, to which it sees, and to which it hears a run. */
const WAKES = 26;
const SEES = 12;
const HEARS = 6;
/** Seconds: that it hunts on unseen, waits at each end of its beat, and cannot be staggered again. */
const MEMORY = 7;
const PAUSE = 2;
const POISE = 1.4;
const BUSY = ['notice', 'attack', 'flinch'];

/** Each floor down adds this share of the first's health and damage. */
export const menace = ({ depth }: Delve): number => 1 + (depth - 1) * 0.12;

function turnToward(body: Character, [x, , z]: Vec3, share: number): void {
  const turn = (Math.atan2(body.position[0] - x, body.position[2] - z) * 180) / Math.PI - body.yaw;
  body.yaw += (turn - 360 * Math.round(turn / 360)) * share;
}

export function enemies(game: Game, delve: Delve, breed: Breed): Plugin {
  const { player } = game;
  const gore = addParticles(game, breed.gore);
  const stains = addDecals(game, { preset: 'splat', color: breed.stain, max: 12 });

  return entityClass(breed.name, { to: [0, 0, 0] }, ({ position, properties }) => {
    const thing = game.addThing(breed.name, { solid: true });
    const body = game.addCharacter({ position: [...position], thing, radius: 0.35, height: 1.85 });
    const legs = chase(game, body, undefined, { within: 0.5 });
    const animator = animate(game, thing);
    const glow: Light = { position: [...position], color: breed.glow, range: 2.4 };
    const beat = [{ position: properties.to }, { position }];
    const cry = (what: string) =>
      delve.audio.play(`${breed.name}-${what}`, { at: body, range: 24, rate: 0.92 + Math.random() * 0.16 });
    /** Seconds since each last happened. */
    const since = { seen: Infinity, attacked: Infinity, staggered: Infinity, wounded: Infinity, walked: 0 };

    function act(clip: string): void {
      legs.target = undefined;
      animator.play(clip, { loop: false, blend: 0.08, rootMotion: clip === 'flinch' });
    }

    function die(): void {
      delve.foes.delete(thing);
      delve.hero.kills++;
      thing.solid = false;
      legs.stop();
      act('die');
      cry('die');
      hideMeshes(game, thing, 'eye*');
    }

    const health = Math.round(breed.health * menace(delve));
    const foe: Foe = {
      name: breed.name,
      health,
      fullHealth: health,
      wound(damage, point, direction) {
        const surprised = since.seen > MEMORY;
        since.seen = 0;
        delve.struck = { foe, at: delve.since };
        if (damage === 0) return;
        since.wounded = 0;
        foe.health = Math.max(0, foe.health - damage * (surprised ? 2 : 1));
        gore.burst(point, 22, [-direction[0], 0.8, -direction[2]]);
        cry('hit');
        if (foe.health === 0) die();
        else if (since.staggered < POISE) animator.layer('head').play('wince', { loop: false, blend: 0.05 });
        else {
          since.staggered = 0;
          turnToward(body, player.position, 1);
          act('flinch');
        }
      },
    };

    function patrol(): void {
      if (legs.state === 'walking') since.walked = 0;
      if (since.walked > PAUSE) {
        since.walked = 0;
        beat.reverse();
      }
      Object.assign(legs, { target: beat[0], speed: 0.95 });
      animator.play(legs.state === 'walking' ? 'walk' : 'idle', { blend: 0.3 });
    }

    function hunt(inRange: boolean): void {
      Object.assign(legs, { target: inRange ? undefined : player, speed: breed.speed });
      if (inRange) turnToward(body, player.position, 0.2);
      if (inRange && since.attacked > breed.rest) {
        act('attack');
        cry('attack');
      } else animator.play(!inRange && legs.state === 'walking' ? 'run' : 'idle');
    }

    function think(gap: number): void {
      const hunting = since.seen < MEMORY;
      const loud = gap < HEARS && Math.hypot(...player.velocity) > player.walkSpeed + 0.5;
      const sees =
        delve.phase === 'playing' &&
        canSee(game, body, player, { range: SEES, fov: hunting || loud ? 360 : 140 });
      if (sees) since.seen = 0;
      if (animator.clip === 'attack') since.attacked = 0;
      if (BUSY.includes(animator.clip ?? '') && !animator.done) {
        if (animator.clip !== 'attack' || animator.time < breed.aims) turnToward(body, player.position, 0.15);
      } else if (sees && !hunting) {
        act('notice');
        cry('notice');
      } else if (hunting && delve.phase === 'playing') hunt(sees && gap < breed.range);
      else patrol();
    }

    animator.play('idle');
    animator.on('die', 0.65, () => {
      stains.add(game.raycast([body.position[0], body.position[1] + 0.5, body.position[2]], [0, -1, 0], 1), {
        size: 1.3,
      });
      dropLoot(
        game,
        delve,
        pick(breed.drops, dice(delve.hero.kills + delve.seed)),
        toWorld([0, 0.15, -0.25], thing),
      );
    });
    game.lights.push(glow);
    addBlobShadow(game, body, { radius: 0.5 });
    breed.arm({ thing, body, animator });
    delve.foes.set(thing, foe);

    return {
      step(seconds) {
        const gap = distance(body.position, player.position);
        if (gap > WAKES) {
          legs.target = undefined;
          return;
        }
        for (const key in since) since[key as keyof typeof since] += seconds;
        thing.tint = since.wounded < 0.09 ? [3, 1.5, 1.2] : [1, 1, 1];
        glow.position = toWorld([0, 1.5, -0.8], thing);
        if (foe.health > 0) think(gap);
        else glow.color = addScaled([0, 0, 0], glow.color, glow.color, -3 * seconds);
      },
      destroy() {
        delve.foes.delete(thing);
        game.lights.splice(game.lights.indexOf(glow), 1);
        thing.remove();
      },
    };
  });
}
