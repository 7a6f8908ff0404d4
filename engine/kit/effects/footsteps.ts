/** Footsteps: one for each stride and each landing, by the material of the floor. */
import { copy, vector } from '../../../formats/geometry/in-place.ts';
import { needName } from '../../../formats/pack/nearest.ts';
import { type Character, type Game, type Hit, InputError, type Vec3 } from '../../core/index.ts';
import type { Sound } from '../sound/sound.ts';
import { needPositive, withDefaults } from './settings.ts';

/** For `addFootsteps`. It needs `sound` and `sounds`, or `step`. */
export interface FootstepSettings {
  /** Whose feet; the player's by default. */
  character?: Character;
  /** Metres from one footstep to the next; 1.4 by default. */
  stride?: number;
  /** The game's `sound` plugin. */
  sound?: Sound;
  /**
   * For each material, by the maker's name in any letter case, a sound or several to take in turn. `*` in a name
   * stands for any letters, and the first name that fits is used.
   */
  sounds?: Record<string, string | string[]>;
  /** 1 by default. */
  volume?: number;
  /** Called for each footstep, with the floor under it. The next footstep overwrites `floor`. */
  step?(material: string, floor: Hit): void;
}

/** Metres above and below the feet within which the floor is sought. */
const REACH = 0.3;
/** Metres a second of falling that make a landing, and not just the next stair down. */
const LANDING_SPEED = 2.5;

const patternOf = (name: string): RegExp =>
  new RegExp(`^${name.replace(/[$()+.?[\\\]^{|}]/g, '\\$&').replaceAll('*', '.*')}$`, 'is');

/** Sounds a character's footsteps, until `remove` or until the character leaves the game. */
export function addFootsteps(game: Game, given: FootstepSettings): { remove(): void } {
  const usual = { character: game.player as Character, stride: 1.4, volume: 1 };
  const { character, stride, volume, sound, sounds, step } = withDefaults<typeof usual & FootstepSettings>(
    'addFootsteps',
    { ...usual, sound: undefined, sounds: undefined, step: undefined },
    given,
  );
  if (!sound !== !sounds || !(sound || step))
    throw new InputError('addFootsteps', 'needs both sound and sounds, or a step function.');
  needPositive('addFootsteps', { stride });
  const rules = Object.entries(sounds ?? {}).map(([name, list]) => ({
    pattern: patternOf(name),
    names: [list].flat(),
  }));
  for (const name of rules.flatMap(({ names }) => names)) needName('sound', name, game.pack.sounds);
  const now = { walked: 0, falling: 0, count: 0 };
  const [above, below]: Vec3[] = [vector(), vector()];
  const foot = { radius: 0, height: 0 };
  let floor: Hit | undefined;

  function tread(): void {
    now.walked = 0;
    copy(above, character.position)[1] += REACH;
    copy(below, character.position)[1] -= REACH;
    // On an edge, there may be nothing under the very middle.
    foot.radius = character.radius * 0.95;
    floor = game.sweep(above, below, undefined, floor) ?? game.sweep(above, below, foot, floor);
    if (!floor) return;
    const { material = '' } = floor;
    const names = rules.find(({ pattern }) => pattern.test(material))?.names ?? [];
    const name = names[now.count++ % names.length];
    const at = character === game.player ? undefined : character;
    // A later level may lack it.
    if (game.pack.sounds.has(name)) sound?.play(name, { at, volume, rate: 0.92 + Math.random() * 0.16 });
    step?.(material, floor);
  }

  const remove = game.on('step', (seconds) => {
    if (!game.characters.includes(character)) return remove();
    const { grounded, flying, velocity } = character;
    const speed = Math.sqrt(velocity[0] ** 2 + velocity[2] ** 2);
    // From a standstill, the first comes after half a stride.
    now.walked = speed > 0.1 ? now.walked + speed * seconds : stride / 2;
    if (grounded && !flying && (now.walked >= stride || now.falling > LANDING_SPEED)) tread();
    now.falling = grounded ? 0 : -velocity[1];
  });
  return { remove };
}
