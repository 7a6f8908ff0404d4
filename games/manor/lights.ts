/**
 * The house's lamps. A room's candles are a lamp with the room's name, and its electric light is one with " lamp"
 * after that. The player switches the electric ones, and all of them fail as the widow comes near.
 */
import { type Box, distance, entityClass, type Plugin, type Vec3 } from 'enfilade';
import type { Night } from './night.ts';

/** Metres from her to a room: within the first its lights are nearly out, and past the second they are untouched. */
const DREAD = { near: 0.5, far: 4.5 };
/** Metres more from her to the player, so that lights fail as she comes, and not whenever she is behind a wall. */
const WARNING = 4.5;
/** A floor between counts for this many times its height. */
const STOREY = 3;
const LAST_GLIMMER = 0.12;
/** Brightness a second. Light fails quickly, and comes back slowly. */
const RATE = { failing: 1.5, recovering: 0.4 };

function gapTo({ min, max }: Box, feet: Vec3): number {
  const gap = (axis: number, value: number) => Math.max(0, min[axis] - value, value - max[axis]);
  return Math.hypot(gap(0, feet[0]), gap(1, feet[1] + 1) * STOREY, gap(2, feet[2]));
}

function switches(night: Night): Plugin {
  return entityClass('wall_switch', { lamp: '' }, ({ position, properties: { lamp } }) => ({
    use() {
      const { switched = [] } = night.progress;
      night.progress.switched = switched.includes(lamp)
        ? switched.filter((name) => name !== lamp)
        : [...switched, lamp];
      night.audio.play('click', { at: position, volume: 0.7, rate: 0.7 });
    },
  }));
}

function failing(night: Night): Plugin {
  return (game) => {
    let lamps: { name: string; room: Box; startsOn: boolean; power: number }[] = [];
    let time = 0;
    game.on('level', ({ rooms }) => {
      lamps = (game.pack.level?.lamps ?? []).flatMap(({ name, brightness }) => {
        const room = rooms.find((each) => name === each.name || name === `${each.name} lamp`);
        return room ? { name, room, startsOn: brightness !== 0, power: 1 } : [];
      });
    });
    game.on('step', (seconds) => {
      time += seconds;
      const { phase, widow, progress } = night;
      const isAbroad = widow && (phase === 'playing' || phase === 'fainting');
      const toPlayer = isAbroad ? distance(widow.position, game.player.position) : Infinity;
      for (let index = 0; index < lamps.length; index++) {
        const lamp = lamps[index];
        const gap = isAbroad ? Math.max(toPlayer - WARNING, gapTo(lamp.room, widow.position)) : Infinity;
        const wanted = Math.max(LAST_GLIMMER, Math.min(1, (gap - DREAD.near) / (DREAD.far - DREAD.near)));
        lamp.power += Math.max(
          -RATE.failing * seconds,
          Math.min(RATE.recovering * seconds, wanted - lamp.power),
        );
        // It gutters as it fails, but at under three dips a second, which is safe for those whom flashing harms.
        const gutter =
          1 - (1 - lamp.power) * 0.6 * Math.max(0, Math.sin(time * 9 + index) * Math.sin(time * 3.7));
        const isOn = lamp.startsOn !== (progress.switched?.includes(lamp.name) ?? false);
        game.lamps.set(lamp.name, isOn ? lamp.power * gutter : 0);
      }
    });
  };
}

export const lights = (night: Night): Plugin[] => [switches(night), failing(night)];
